package tests.values;

import harness.Cases;
import harness.Engine;
import harness.Table;
import harness.Test;
import harness.TestCase;

/** Maps, objects and records in braces, and plain values for what wraps one. */
public final class BracesTest extends TestCase {
    private Table table;

    @Test(engines = Engine.AUTO)
    public void areTypedByTheSignature() {
        table = new Table(this, "Braces", "java.util.*", "java.util.concurrent.*", "programs.values.*");
        maps();
        objects();
        numbersAndArrays();
        wrappers();
        table.run();
    }

    @Test(engines = Engine.AUTO, minJdk = 17)
    public void makeRecords() {
        String records = "programs.values.records.Records";
        Cases cases = new Cases(records);
        cases.rule("~.page = {\"rows\": [{\"count\": 2, \"item\": \"hat\"}, {}]}").gives("page",
                "Page[rows=[Line[item=hat, count=2], Line[item=none, count=0]], next=Optional.empty]");
        cases.rule("~.mistyped = {itme: \"hat\"}").rejected("itme", "did you mean item?");
        cases.rule("~.count = ((Page<Line>) {rows: [{count: 3}]}).rows().get(0).count").gives("count", "3");
        cases.rule("~.Rated.rate = this.base() + 1").gives("rate", "7");
        cases.rule("~.client = HttpClient.Version.HTTP_2").gives("client", "HTTP_2");
        cases.runOn(java(records));
    }

    private void maps() {
        table.row("Map<String, Long>", "{\"b\": 1, a: 2 + 1,}").gives("{b=1, a=3}");
        table.row("SortedMap<String, Long>", "{b: 1, a: 2}").gives("{a=2, b=1}");
        table.row("Object", "{a: [1, {b: null}], \"c\\/d\": -1.5E2}").gives("{a=[1, {b=null}], c/d=-150.0}");
        table.row("Map<Color, Color>", "{RED: \"GREEN\", \"GREEN\": RED}").gives("{RED=GREEN, GREEN=RED}");
        table.row("Object", "((Map<Long, Short>) {\"1\": 2, 3: 4}).get(1L)").gives("(short) 2");
        table.row("Map<String, String>", "String k", "{k: k, (k): k}").call("\"v\"", "{k=v, v=v}");
        table.row("Properties", "{a: \"b\"}").gives("{a=b}");
        table.row("ConcurrentMap<String, int[]>", "{}").gives("{}");
        table.row("Map<String, Long>", "{a: \"b\"}").rejected("Map", "String", "Long");
        table.row("Map<Long, Long>", "{\"a\": 1}").rejected("key", "Long");
        table.row("Map<Color, Long>", "{\"GREN\": 1}").rejected("did you mean GREEN?");
        table.row("String", "{}").rejected("String");
        table.row("int", "{}").rejected("int");
    }

    private void objects() {
        table.row("Account.Point", "{y: 2, x: 1}").gives("1/2");
        table.row("Account.Holder<Long>", "{held: 1}").gives("holds 1L");
        table.row("Account.Bean", "{}").gives("#-1[unset, false, 0, 0, 0.0, 0.0, null, null, null, null, null]");
        table.row("Account.Bean", "{\"id\": 9, \"text\": \"t\", \"flag\": true, \"tiny\": -2, \"letter\": \"a\", "
                + "\"ratio\": 0.5, \"weight\": 2, \"color\": \"RED\", \"price\": 1.25, \"day\": \"2031-01-02\", "
                + "\"limit\": null, \"paths\": {\"1\": [{\"x\": 3, \"y\": 4}]}}")
                .gives("#9[t, true, -2, 97, 0.5, 2.0, RED, 1.25, 2031-01-02, Optional.empty, {1=[3/4]}]");
        table.row("Account.Bean", "{wieght: 1}").rejected("wieght", "did you mean weight?");
        table.row("Account.Bean", "{tiny: 300}").rejected("300", "byte");
        table.row("Account.Bean", "{tiny: 1, tiny: 2}").rejected("tiny", "twice");
        table.row("Account.Bean", "{1: 2}").rejected("name of a field");
        table.row("Account.Point", "{x: 1}").rejected("{x, y}");
        table.row("Color", "{}").rejected("enum");
        table.row("Color", "\"RED\"").rejected("String", "Color");
    }

    private void numbersAndArrays() {
        table.row("List<java.math.BigDecimal>", "[19.90, 1234567890123456.78, 2.0, -7]")
                .gives("[19.90, 1234567890123456.78, 2.0, -7]");
        table.row("Map<String, Object>", "{a: 123456789012345678901234567890, b: 1.50}")
                .gives("{a=123456789012345678901234567890, b=1.5}");
        table.row("long[]", "[9223372036854775808]").rejected("9223372036854775808", "long");
        table.row("List<Color>", "[\"RED\"]").gives("[RED]");
        table.row("List<Optional<Long>>", "[null]").gives("[null]");
        table.row("Properties", "{b.c: 1}").rejected("b.c", "quotes");
        table.member("static class Either { final Object is; Either(int v) { is = v; } Either(String v) { is = v; } }");
        table.row("Object", "[((Either) {v: 1}).is, ((Either) {v: \"a\"}).is]").gives("[1, a]");
    }

    private void wrappers() {
        table.row("Optional<Color>", "RED").gives("Optional[RED]");
        table.row("Optional<String>", "null").gives("null");
        table.row("Optional<String>", "String s", "s").call("\"a\"", "Optional[a]").call("null", "Optional.empty");
        table.row("Optional<Long>", "boolean b", "b ? 1 : empty()").call("true", "Optional[1]")
                .call("false", "Optional.empty");
        table.row("List<Optional<Account.Point>>", "[{x: 1, y: 2}]").gives("[Optional[1/2]]");
        table.row("Object", "((Future<Long>) 1).get()").gives("1L");
        table.member("static CompletionStage<Optional<List<Long>>> later() { return null; }");
        table.member("static Object joined() { return later().toCompletableFuture().join().get(); }");
        table.cases().rule("~.later = [1]").gives("joined", "[1L]");
        table.row("CompletableFuture<Long>", "\"a\"").rejected("CompletableFuture", "String", "Long");
    }
}

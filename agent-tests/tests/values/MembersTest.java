package tests.values;

import harness.Cases;
import harness.Table;
import harness.Test;
import harness.TestCase;

/** Calls and fields of objects, the types that generics give them, and the short names of classes. */
public final class MembersTest extends TestCase {
    private static final String ANN = "Account.ann()";
    private static final String ACCOUNT = "programs.values.Account";

    private Table table;

    @Test(allModes = true)
    public void areReachedAsInJavaWhateverTheirAccess() {
        table = new Table(this, "Members", "java.util.*", "java.util.concurrent.*", "programs.values.*");
        calls();
        ownMembers();
        getters();
        generics();
        boundVariables();
        erasedReadings();
        inference();
        namesakes();
        operators();
        shortNames();
        failures();
        table.run();
    }

    private void calls() {
        table.row("String", "String s", "s.trim().toUpperCase() + \"!\"").call("\" a \"", "A!");
        table.row("String", "Account a", "a.secret(1, 2, a.name)").call(ANN, "ann12.0ann");
        table.row("String", "Account a", "a.guarded() + \"\" + a.neighbourly()").call(ANN, "1.5a");
        table.row("int", "StringBuilder b", "b.append(1).append('x').length()").call("new StringBuilder()", "2");
        table.row("String", "List<?> all", "all.toString() + all.getClass().simpleName")
                .call("new ArrayList<>()", "[]ArrayList");
        table.row("int", "int[] all", "((int[]) all.clone())[1]").call("new int[] {4, 5}", "5");
        table.row("String", "String.class.getName().substring(5)").gives("lang.String");
        table.row("int", "[4, 5].size() + {a: 1}.size()").gives("3");
        table.row("void", ACCOUNT + ".open()").gives("null");
        table.row("int", ACCOUNT + ".opened()").gives("1");
        table.row("void", "Math.abs(1)").rejected("does not fit void");
        table.row("String", "System.gc() + \"\"").rejected("void");
        table.row("String", "String s", "s.trmi()").rejected("trmi", "did you mean trim?");
        table.row("String", "String s", "s.concat(1)").rejected("(int)", "concat(java.lang.String)");
        table.row("String", "String text", "text.concat(txet)").rejected("did you mean text?");
        table.row("int", "String s", "s.compareTo(1)").rejected("compareTo(java.lang.String)");
        table.row("String", "int n", "n.toString()").rejected("int has no method");
    }

    private void ownMembers() {
        table.member("private int size = 3;");
        table.member("private long twice(int n) { return 2L * n; }");
        table.member("long own() { return 0; }");
        table.member("static Object callOwn() { return new Members().own(); }");
        table.cases().rule("~.own = this.twice(size) + twice(1)").gives("callOwn", "8L");
    }

    private void getters() {
        table.row("String", "Account a", "a.title + a.active + a.age").call(ANN, "Dr anntrue40");
        table.row("int", "List<String> all", "all.size").call("Arrays.asList(\"a\")", "1");
        table.row("String", "Account a", "a.titel").rejected("did you mean title?");
        table.row("String", "Account a", "a.friends.get(0).nmae").rejected("did you mean name?");
    }

    private void generics() {
        table.row("String", "Account a", "a.friends.get(0).name + a.boss.held.name + a.boss.get().title")
                .call(ANN, "bobbobDr bob");
        table.row("int", "Account a", "a.boss.all.length").call(ANN, "2");
        table.row("long", "Map<String, List<Long>> m", "m.entrySet().iterator().next().value.get(0) + 1")
                .call("Collections.singletonMap(\"k\", Arrays.asList(6L))", "7L");
        table.row("Object", "List<Long> all", "all.add(1) ? all : null").call("new ArrayList<>()", "[1L]");
        table.row("Object", "List<? super Long> all", "all.get(0)").call("Arrays.<Object>asList(\"a\")", "a");
        table.row("String", "Account a", "Optional.of(a).get().name + Objects.requireNonNull(a).name")
                .call(ANN, "annann");
        table.row("String", "Object o", "((List<String>) o).get(0).trim() + String.class.cast(\"b\").trim()")
                .call("Arrays.asList(\" a\")", "ab");
        table.row("boolean", "List<Long> all", "all.add(\"a\")").rejected("String", "add(java.lang.Long)");
        table.row("long", "List<? super Long> all", "all.get(0)").rejected("Object", "long");
    }

    private void boundVariables() {
        Cases cases = table.cases();
        table.member("static Object name() { return new Account.Names().put(\" a\") + new Account.Names().get(); }");
        table.member("static Object counts() { return Arrays.asList(new Account.Counts().list(), "
                + "new Account.Counts().get()); }");
        cases.rule(ACCOUNT + ".Names.get = 5").rejected("does not fit java.lang.String");
        cases.rule(ACCOUNT + ".Names.put = arg0.trim() + (this.held == null ? 0 : this.held.length)")
                .gives("name", "a0null");
        cases.rule(ACCOUNT + ".Counts.list = [1]");
        cases.rule(ACCOUNT + ".Counts.get = 2").gives("counts", "[[1L], 2L]");
    }

    /** What fits with erased types means what it does with those, and no cast is made that nothing needs. */
    private void erasedReadings() {
        table.member("static String pick(Object any) { return \"Object\"; }");
        table.member("static String pick(String text) { return \"String\"; }");
        table.member("static final class Box<T> { T value; }");
        table.member("@SuppressWarnings(\"unchecked\") static <T> Box<T> box(Object value) { "
                + "Box<T> box = new Box<>(); box.value = (T) value; return box; }");
        table.row("String", "Box<String> b", "pick(b.value)").call("box(\"a\")", "Object");
        table.row("String", "Box<String> b", "pick(b.value) + \"\"").call("box(\"a\")", "String");
        table.row("Optional<?>", "Box<Optional<?>> b", "b.value").call("box(Optional.of(1))", "Optional[1]");
        table.row("String", "pick(Objects.requireNonNull(\"a\"))").gives("Object");
        table.row("Object", "Box<String> b", "b.value when b.value == 5").call("box(5)", "5");
        table.row("Object", "Box<String> b", "[\"\" + b.value, b.value] when b.value != null && 1 + 1 == 2")
                .call("box(5)", "[5, 5]");
    }

    private void inference() {
        String words = "Arrays.asList(\"a\", \"b\")";
        table.row("String", "List<String> all", "String.join(\"-\", all.toArray((String[]) []))").call(words, "a-b");
        table.row("String[]", "String[] all", "Arrays.copyOf(all, 1)").call("new String[2]", "String[]{null}");
        table.row("String", "new Error(Objects.requireNonNull(\"a\")).message").gives("a");
        table.row("Optional<String>", "List<String> all", "Collections.max(all)").call(words, "Optional[b]");
        table.row("Optional<String>", "List<String> all", "all.stream().collect(java.util.stream.Collectors.joining())")
                .call(words, "Optional[ab]");
        table.row("String", "List<String> all", "all.stream().collect(java.util.stream.Collectors.toList())")
                .rejected("List", "String");
        table.row("Long", "Objects.requireNonNull(Objects.requireNonNull(7))").gives("7L");
        table.row("int", "int[] all", "all.clone()[0]").call("new int[] {4}", "4");
        table.row("int", "boolean b", "(b ? \"ab\" : new StringBuilder()).length()").call("true", "2");
        table.row("Long", "int n", "n").rejected("(long)");
    }

    private void namesakes() {
        table.member("static int outer = 100;");
        table.member("static class Near { String URL = \"abc\"; public int of(Object any) { return 1; } "
                + "int of(String text) { return 2; } int sum() { return 10; } Integer all() { return 0; } }");
        table.member("static Object callNear() { return new Near().all(); }");
        table.cases().rule("~.Near.all = sum() + URL.length + outer").gives("callNear", "113");
        table.row("int", "new Near().of(\"a\")").gives("2");
        table.row("String", "super.toString()").rejected("cannot use `super`");
    }

    private void operators() {
        table.row("int", "Account a, byte i", "a.grid[i][a.grid.length - 1] * 2").call(ANN + ", (byte) 0", "4");
        table.row("int", "Object o", "o instanceof Number ? (int) o : -1").call("7", "7").call("null", "-1");
        table.row("Color", "boolean b", "b ? RED : GREEN").call("true", "RED").call("false", "GREEN");
        table.row("Long", "boolean b", "b ? 60 * 60 : null").call("true", "3600L").call("false", "null");
        table.row("byte", "2 * 8").gives("(byte) 16");
        table.row("byte", "(byte) 300").gives("(byte) 44");
        table.row("byte", "100 + 100").rejected("byte");
        table.row("int", "true + 1").rejected("`+`", "boolean", "int");
        table.row("int", "1.5 << 1").rejected("`<<`", "double");
        table.row("int", "String s", "(int) s").rejected("String", "int");
        table.row("boolean", "String s", "s instanceof Integer").rejected("String", "Integer");
        table.row("int", "int[] all", "all[1L]").rejected("long", "an int");
        table.row("int", "List<Integer> all", "all[0]").rejected("an array", "get");
    }

    private void shortNames() {
        table.row("Object", "[Duration.ofSeconds(1), BigDecimal.TEN, TimeUnit.DAYS, URI.create(\"a:b\"), "
                + "Paths.get(\"p\").toString(), new File(\"f\"), Map.Entry.class.simpleName]")
                .gives("[PT1S, 10, DAYS, a:b, p, f, Entry]");
        table.row("Object", "List<Account> all", "Account.ann()").call("null", "ann");
        table.row("Object", "FileSystem.class").gives("class java.nio.file.FileSystem");
        table.row("int", "throw IOException(\"gone\")").gives("threw java.io.IOException: gone");
        table.row("int", "throw java.io.EOFException()").gives("threw java.io.EOFException");
        table.member("static final class Period {}");
        table.row("Object", "Period.class").gives("class programs.generated.Members$Period");
        table.row("Object", "java.sql.Date day", "new Date(0)").rejected("java.util.Date", "java.sql.Date");
        table.row("int", "throw IOExeption(\"gone\")").rejected("did you mean IOException?");
        table.row("int", "throw new java.io.IOExeption()").rejected("did you mean IOException?");
        table.row("Object", "Duraton.ofSeconds(1)").rejected("did you mean Duration?");
    }

    private void failures() {
        table.row("int", "Account a", "a.fail()").call(ANN, Table.REAL).failsWith("broken account");
        table.row("boolean", "Account a", "a.name == \"x\"").call("null", Table.REAL).failsWith("NullPointerException");
        table.row("float", "Account a", "a.guarded()").call("null", Table.REAL).failsWith("NullPointerException");
        table.row("int", "int n", "1 / n").call("0", Table.REAL).call("1", "1").failsWith("ArithmeticException");
        table.row("int", "int[] all", "all[2]").call("new int[1]", Table.REAL).failsWith("IndexOutOfBounds");
        table.row("Object", "Object o", "(String) o").call("1", Table.REAL).failsWith("ClassCastException");
    }
}

package tests.watch;

import harness.Check;
import harness.Child;
import harness.Engine;
import harness.Json;
import harness.Result;
import harness.Test;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;

/** How a watch writes values down. */
public final class ValuesTest extends WatchCase {
    private static final String HOSTILE =
            "\"q\\\"\\\\\\n\\u001b[2J\\u009b\\u202e\\ud800\u00e9\ud83d\ude00\\udb40\\udc41\"";

    @Test(engines = Engine.AUTO)
    public void showsEachKindWithoutRunningCodeThatCouldWait() {
        startProgram();
        Child text = watch(".echo");
        Child json = watch(".echo", "--json");
        expect("small", "0");
        expect("huge", "0");

        List<String> lines = calls(stop(text)).stream().map(line -> line.substring(line.indexOf(") = ") + 4))
                .collect(Collectors.toList());
        List<String> small = Arrays.asList("null", HOSTILE, "'c'", "DAYS", "19.90", "PT1M30S",
                "[-9223372036854775808]", "{\"k\"=Optional{value=1.5}, [1, \"two\"]=NaN}", "[1, 2]",
                "java.lang.IllegalStateException: a\\tb", "[(cycle)]",
                "Values$Node{next=Values$Node{next=Values$Node{next=Values$Node{next=...}}}}", "point 1 a\\u001b",
                "Values$Throwing{zero=0}", "Values$Overflowing{}", "Values$Nameless{}", "Values$Locking{}",
                "Values$Calling{}", "Values$Waiting{modCount=0}");
        Check.sameLines(small, lines.subList(0, small.size()));
        List<String> huge = lines.subList(small.size(), lines.size());
        String[] marks = {"x... (5000000 chars)\"", "'x', ... (5000000 in all)]", "31=31, ... (100000 in all)}",
            "... (1000 in all)], ... (1000 in all)]", "x... (5000000 chars)", "BigInteger{"};
        Check.equal(marks.length, huge.size(), "huge values");
        for (int index = 0; index < marks.length; index++) {
            Check.contains(huge.get(index), marks[index]);
            Check.that(huge.get(index).length() < 4000, "too long: " + huge.get(index));
        }

        Result asJson = stop(json);
        Check.equal(lines.size(), jsonCalls(asJson).size(), "JSON lines");
        for (String value : new String[] {"null", HOSTILE, "\"c\"", "\"19.90\"", "[-9223372036854775808]",
            "{\"k\":{\"@class\":\"java.util.Optional\",\"value\":1.5},\"[1,\\\"two\\\"]\":\"NaN\"}",
            "\"java.lang.IllegalStateException: a\\tb\"", "[\"(cycle)\"]",
            "{\"@class\":\"programs.watch.Values$Point\",\"x\":1,\"name\":\"a\\u001b\","
                + "\"@text\":\"point 1 a\\u001b\"}"}) {
            asJson.expectOutLine("\"args\":[" + value + "],\"result\":" + value + ",\"thrown\":null");
        }
    }

    @Test(engines = Engine.AUTO, allModes = true)
    public void showsArgumentsAsPassedAndKeepsNone() {
        startProgram();
        Child entry = watch(".f*");
        Child exit = watch(".f* on return");
        Child sum = watch(".four on return when result == 10 && arg3 == 4");
        Child wide = watch(".wide on return when result == 0.5 && arg6 == 1.5f", "--json");
        Child thrown = watch(".half", "--json");
        Child kept = watch(".echo on return");
        expect("kinds", "0.5 10");
        expect("half 3", "odd 3");
        expect("pass", "passed");
        expect("collect", "collected");
        expectCalls(stop(entry), "fill([\"passed\"])", "four(1, 2, 3, 4) = 10");
        expectCalls(stop(exit), "fill([\"passed\", \"added\"])", "four(1, 2, 3, 4) = 10");
        expectCalls(stop(sum), "four(1, 2, 3, 4) = 10");
        stop(wide).expectOutLine("\"args\":[true,-1,\"c\",2,3,1099511627776,1.5,null],\"result\":0.5,");
        stop(kept).expectOutLine("Node{next=null}");

        Json call = jsonCalls(stop(thrown)).get(0);
        Check.equal("main", call.get("thread").string(), "the thread");
        Check.equal(SUBJECT + ".half(I)I", call.get("method").string(), "the method");
        Check.equal("java.io.IOException: odd 3", call.get("thrown").string(), "the exception");
        Check.that(call.get("result").isNull() && call.get("nanos").number() > 0, "not a failed call: " + call);
    }
}

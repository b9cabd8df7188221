package tests.mockito;

import harness.Check;
import harness.Engine;
import harness.Jvm;
import harness.Library;
import harness.Test;
import harness.TestCase;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A rule that fires wins, and any other call reaches Mockito, whichever agent came first. */
public final class MockitoTest extends TestCase {
    private static final String MOCKED = "programs.mockito.Mocked";
    /** Each of these two starts Mockito in another way, if it comes first. */
    private static final String RULE_THEN_MOCK = "ruleThenMock: [[mock, x, mock, x, 2 of 4], mock, 3]";
    private static final String MOCK_THEN_RULE = "mockThenRule: [[mock, x, mock, x, 2 of 4], mock, 3]";
    private static final List<String> REST = Arrays.asList(
            "plainInstance: [real, x, real, x, 2 of 4]",
            "ruleThenSpy: [[real, x, real, x, 2 of 4], 2]",
            "spyThenRule: [realx, realx, 2 of 4]",
            "spyOfSubclass: [child of real, x, 1 of 2]",
            "recursionInSpy: [3, 4 of 4]",
            "exitsOfSpy: [[real!, 1 of 1], [threw java.lang.IllegalStateException: real, x, 1 of 2]]",
            "resultOfMock: [mock!, 1 of 1]",
            // Mockito gives its own code the number of the first line, so both entries come to that line.
            "withinSpy: [[5, 1 of 1], [2 of 2], [56, 1 of 1]]",
            "ruleThenStatic: [[mock, x, mock, x, 2 of 4], mock]",
            "staticThenRule: [[mock, x], [real, x, 2 of 4]]",
            "realStatic: [5, 0, 5, 0, 2 of 4]",
            "mockedInterface: [[mock, x, 1 of 2], [real, x, 1 of 2]]",
            "stubReturns: [[a, b, mock], 1]",
            "stubProceeds: [mock!, [real!, real!, 3 of 3], 2]",
            "stubWatches: [[real, mock], [real, 3 of 3]]",
            "clockOfSpy: [[7L, 0L, 1 of 2], 7L]",
            "afterMockitoClears: [[real, x], [mock, x, 2 of 4]]");

    @Test(needs = Library.MOCKITO)
    public void mockitoAttachesAfterARule() {
        expect(attaching(), RULE_THEN_MOCK, MOCK_THEN_RULE);
    }

    @Test(needs = Library.MOCKITO, engines = Engine.PATCH)
    public void mockitoAttachesBeforeAnyRule() {
        expect(attaching(), MOCK_THEN_RULE, RULE_THEN_MOCK);
    }

    @Test(needs = Library.MOCKITO, engines = Engine.AUTO)
    public void theJarAloneLoadsFirst() {
        expect(attaching().withoutAgent(), RULE_THEN_MOCK, MOCK_THEN_RULE);
    }

    @Test(needs = Library.MOCKITO, engines = Engine.AUTO)
    public void theJarAloneLoadsLast() {
        expect(attaching().withoutAgent(), MOCK_THEN_RULE, RULE_THEN_MOCK);
    }

    @Test(needs = Library.MOCKITO, engines = Engine.AUTO)
    public void mockitoIsAnEarlierAgent() {
        expect(program().flags(mockitoAgent()), RULE_THEN_MOCK, MOCK_THEN_RULE);
    }

    @Test(needs = Library.MOCKITO, engines = Engine.AUTO)
    public void mockitoIsALaterAgent() {
        expect(program().flagsAfterAgent(mockitoAgent()), RULE_THEN_MOCK, MOCK_THEN_RULE);
    }

    @Test(needs = Library.MOCKITO_4, maxJdk = 8)
    public void mockito4AttachesAfterARule() {
        expect(attaching(), RULE_THEN_MOCK, MOCK_THEN_RULE);
    }

    @Test(needs = Library.MOCKITO_4, maxJdk = 8, engines = Engine.AUTO)
    public void mockito4AttachesBeforeTheJarAloneLoads() {
        expect(attaching().withoutAgent(), MOCK_THEN_RULE, RULE_THEN_MOCK);
    }

    private Jvm program() {
        return java(MOCKED).withApi().flags("-XX:TieredStopAtLevel=1");
    }

    private Jvm attaching() {
        return program().flags("-Djdk.attach.allowAttachSelf=true");
    }

    private String mockitoAgent() {
        Path core = libraries().get(0);
        return "-javaagent:" + core;
    }

    private static void expect(Jvm jvm, String... first) {
        List<String> lines = new ArrayList<>(Arrays.asList(first));
        lines.addAll(REST);
        lines.forEach(line -> jvm.args(line.substring(0, line.indexOf(':'))));
        Check.lacks(jvm.run().expectOut(lines.toArray(new String[0])).err, "earlyret:");
    }
}

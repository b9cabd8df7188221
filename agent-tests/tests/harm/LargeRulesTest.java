package tests.harm;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import harness.Cases;
import harness.Engine;
import harness.Test;
import harness.TestCase;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Rules too large for one method, one constant or one branch offset of a class file. */
public final class LargeRulesTest extends TestCase {
    private static final String LARGE = "programs.harm.Large";

    private final Cases cases = new Cases(LARGE);

    @Test
    public void listsWithMoreConstantsThanAClassHolds() {
        List<Long> numbers = LongStream.range(0, 35_000).map(n -> n * 1_000_003).boxed().collect(toList());
        List<String> words = numbers.stream().map(n -> "w" + n).collect(toList());
        int[] array = IntStream.range(0, 70_000).map(n -> n * 100_003).toArray();
        cases.rule("~.numbers = " + numbers).gives("hashOfNumbers", String.valueOf(numbers.hashCode()));
        cases.rule("~.words = " + words.stream().collect(joining("\", \"", "[\"", "\"]")))
                .gives("hashOfWords", String.valueOf(words.hashCode()));
        cases.rule("~.array = " + Arrays.toString(array)).gives("hashOfArray", String.valueOf(Arrays.hashCode(array)));
        cases.runOn(java(LARGE)).expectQuiet();
    }

    @Test(engines = Engine.AUTO)
    public void numbersKeepEveryBitOnceThePoolIsFull() {
        double[] decimals = new Random(1).doubles(12_000, -1e9, 1e9).toArray();
        long[] edges = LongStream.concat(new Random(1).longs(12_000),
                LongStream.of(Long.MAX_VALUE, Long.MIN_VALUE, -1, 0x8000, -0x8001, 0x7fff_8000_8000L)).toArray();
        cases.rule("~.decimals = " + Arrays.toString(decimals))
                .gives("hashOfDecimals", String.valueOf(Arrays.hashCode(decimals)));
        cases.rule("~.longs = " + Arrays.toString(edges)).gives("hashOfLongs", String.valueOf(Arrays.hashCode(edges)));
        cases.runOn(java(LARGE)).expectQuiet();
    }

    @Test(engines = Engine.AUTO)
    public void callsThatNestPastTheLengthOfAMethod() {
        String sum = "1";
        for (int level = 0; level < 14; level++) {
            sum = "sum(" + sum + ", " + sum + ")";
        }
        cases.rule("~.total = " + sum).gives("total", "16384");
        cases.runOn(java(LARGE)).expectQuiet();
    }

    @Test
    public void aStringOfAHundredThousandCharacters() {
        // Characters that take one, two, three and six bytes in a class file.
        String text = String.join("", Collections.nCopies(20_000, "a\u00e9\u20ac\ud83d\ude00"));
        cases.rule("~.text = \"" + text + "\"").gives("hashOfText", String.valueOf(text.hashCode()));
        cases.rule("~.compared = 1 when arg0 == \"" + text + "\"").gives("comparisons", "[1, -1]");
        cases.runOn(java(LARGE)).expectQuiet();
    }

    @Test
    public void fiveThousandComparisons() {
        String condition = IntStream.range(0, 5000).mapToObj(n -> "arg0 == " + n).collect(joining(" || "));
        cases.rule("~.chosen = 1 when " + condition).gives("choices", "[1, 1, 1, -1]").counts(4, 3);
        cases.runOn(java(LARGE)).expectQuiet();
    }
}

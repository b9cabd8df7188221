package tests.harm;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import harness.Cases;
import harness.Test;
import harness.TestCase;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Rules too large for one method, one constant or one branch offset of a class file. */
public final class LargeRulesTest extends TestCase {
    private static final String LARGE = "programs.harm.Large";

    private final Cases cases = new Cases(LARGE);

    @Test
    public void listsOfTwentyThousandElements() {
        List<Long> numbers = LongStream.range(0, 20_000).map(n -> n * 1_000_003).boxed().collect(toList());
        List<String> words = numbers.stream().map(n -> "w" + n).collect(toList());
        int[] array = IntStream.range(0, 20_000).map(n -> n * 100_003).toArray();
        cases.rule("~.numbers = " + numbers).gives("hashOfNumbers", String.valueOf(numbers.hashCode()));
        cases.rule("~.words = " + words.stream().collect(joining("\", \"", "[\"", "\"]")))
                .gives("hashOfWords", String.valueOf(words.hashCode()));
        cases.rule("~.array = " + Arrays.toString(array)).gives("hashOfArray", String.valueOf(Arrays.hashCode(array)));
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

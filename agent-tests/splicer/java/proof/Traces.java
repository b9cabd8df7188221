package proof;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Prints some results from the JDK, and the stack traces of some failures deep within it. */
public final class Traces {
    private Traces() {}

    public static void main(String[] args) {
        print(() -> Stream.of("b", "a", "cc").sorted().collect(Collectors.groupingBy(String::length)));
        print(() -> String.format("%08.3f %s", Math.PI, LocalDate.of(2024, 2, 28).plusDays(2)));
        print(() -> Arrays.asList("1", "x").stream().map(Integer::parseInt).collect(Collectors.toList()));
        print(() -> new ConcurrentHashMap<String, Pattern>().computeIfAbsent("a(b[", Pattern::compile));
        print(() -> LocalDate.parse("2023-02-30"));
        print(() -> BigDecimal.ONE.divide(new BigDecimal(3)));
    }

    static void print(Callable<?> call) {
        try {
            System.out.println(call.call());
        } catch (Exception e) {
            e.printStackTrace(System.out);
        }
    }
}

package programs.frameworks.junit5.classtemplates;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static programs.frameworks.Subject.DISABLED;
import static programs.frameworks.Subject.LIMIT;
import static programs.frameworks.Subject.enabled;
import static programs.frameworks.Subject.limit;

import earlyret.junit.ForceReturn;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** A parameterized class, which JUnit has since 5.13. */
@ParameterizedClass
@ValueSource(ints = {1, 2})
@ForceReturn(LIMIT + "7 when arg0 == 2")
final class ClassRows {
    @Parameter
    int row;

    @Test
    @ForceReturn(DISABLED)
    void oneRowFires() {
        if (limit(row) == 7) {
            assertEquals(false, enabled());
        }
    }

    @Test
    @ForceReturn("programs.frameworks.Subject.seven = 0")
    void noRowFires() {}
}

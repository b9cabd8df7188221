package programs.reflection.records;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import java.util.List;

/** What reflection shows from JDK 17 on. Each {@code spin} opens with a loop, so that its class gets prologues. */
public sealed interface Figure {
    @Retention(RetentionPolicy.RUNTIME)
    @Target({ElementType.RECORD_COMPONENT, ElementType.PARAMETER, ElementType.TYPE_USE})
    @interface Unit {
        String value();
    }

    static int spin(int turns) { do { turns--; } while (turns > 0); return turns; }

    record Polygon<T>(@Unit("mm") long side, List<@Unit("corner") T> corners) implements Figure {
        public Polygon {
            corners = List.copyOf(corners);
        }

        int spin(int turns) { do { turns--; } while (turns > 0); return turns; }
    }
}

package programs.reflection;

import java.io.IOException;
import java.lang.annotation.ElementType;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** Much for reflection to see. Each {@code spin} opens with a loop, so that every engine gives its class prologues. */
@Note(value = "class", numbers = {1, 5_000_000_000L}, kind = ElementType.TYPE)
public class Annotated<@Use("variable") T extends @Use("bound") Number>
        implements @Use("interface") Supplier<@Use("argument") T> {
    @Note("field") protected volatile Map<@Use("key") String, ? super @Use("lower") T> field;

    @Note("constructor")
    Annotated(@Note("owner") final String owner, @Use("element") int @Use("array") ... sizes) {}

    @Note("method")
    static int spin(@Note("parameter") int turns) {
        do {
            turns--;
        } while (turns > 0);
        return turns;
    }

    /** Has a bridge. */
    @Override
    public @Use("result") T get() { return null; }

    synchronized <@Use("own") E extends Exception> Object generic(@Use("receiver") Annotated<T> this,
            final long first, @Note("second") List<? extends @Use("upper") E> second)
            throws @Use("thrown") IOException, E {
        // Type annotations in code hold offsets, which a prologue moves.
        @Use("local") Supplier<Object> lambda = () -> new @Use("new") StringBuilder().append(first);
        return lambda.get();
    }

    native void withoutCode(int descriptor);

    /** Its constructor has a mandated parameter. */
    final class Inner {
        Inner(String label) {}

        int spin(int turns) { do { turns--; } while (turns > 0); return turns; }
    }

    /** Its constructor has synthetic parameters. */
    enum Level {
        @Note("constant") LOW(1);

        Level(int rank) {}

        int spin(int turns) { do { turns--; } while (turns > 0); return turns; }
    }

    interface Shape {
        void withoutCode(@Note("abstract") double scale);

        default int spin(int turns) { do { turns--; } while (turns > 0); return turns; }
    }
}

package proof;

import java.io.Serializable;
import java.util.Comparator;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.IntBinaryOperator;
import java.util.function.IntSupplier;
import java.util.function.Supplier;

/** Each method has one method reference, which gets pointed at a bridge. */
final class References {
    private References() {}

    static IntBinaryOperator ofStatic() {
        return Callees::divide;
    }

    /** The receiver is captured as a subclass of the method's class. */
    static Function<Object, Boolean> bound(Callees receiver) {
        return receiver::equals;
    }

    static BiFunction<Callees, String, String> unbound() {
        return Callees::greet;
    }

    static Function<String, Callees> constructor() {
        return Callees::new;
    }

    static IntSupplier ofInterface(List<String> list) {
        return list::size;
    }

    static Supplier<Comparator<String>> ofInterfaceStatic() {
        return Comparator::naturalOrder;
    }

    static IntBinaryOperator serializable() {
        return (IntBinaryOperator & Serializable) Callees::divide;
    }
}

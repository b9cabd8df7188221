package programs.reflection;

import java.util.Collections;

/** Prints what reflection shows of each class that is named, and any change under two rules in turn. */
public final class NamedClasses {
    private NamedClasses() {}

    public static void main(String[] names) throws ClassNotFoundException {
        for (String name : names) {
            Comparison comparison = new Comparison(Collections.singletonList(Class.forName(name)));
            comparison.before.forEach(System.out::println);
            // The second rule starts from a class that has been retransformed.
            comparison.printChangesBy(name + ".* = proceed");
            comparison.printChangesBy(name + ".spin = 7");
        }
    }
}

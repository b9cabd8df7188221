package programs;

import java.io.IOException;
import java.util.function.IntSupplier;

/** {@code ManyCalls CLASSES}: calls each method of that many generated classes; prints the sum and the pid. */
public final class ManyCalls {
    private ManyCalls() {}

    public static void main(String[] args) throws ReflectiveOperationException, IOException {
        int sum = 0;
        for (int i = 0; i < Integer.parseInt(args[0]); i++) {
            Class<?> generated = Class.forName("generated.Class".concat(Integer.toString(i)));
            sum += ((IntSupplier) generated.getConstructor().newInstance()).getAsInt();
        }
        System.out.println(sum);
        System.out.println(Commands.pid());
    }
}

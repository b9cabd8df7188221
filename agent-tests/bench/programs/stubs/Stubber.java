package programs.stubs;

/** A library that stubs methods, one at a time. */
public interface Stubber {
    /** Named by a property, since JDK 8's launcher fails the JNI check if a program has arguments. */
    static Stubber chosen() throws ReflectiveOperationException {
        return (Stubber) Class.forName(System.getProperty("bench.stubber")).getConstructor().newInstance();
    }

    /** Gives the shop to call from now on, which may be a mock. */
    Shop open(Way way, Shop shop);

    /** The calls that the open stub has watched. */
    long watched();

    void close();
}

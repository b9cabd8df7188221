package programs;

/** An interface that only a lambda implements. */
public interface Rate {
    int of(int id);
}

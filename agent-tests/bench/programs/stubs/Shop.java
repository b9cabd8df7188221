package programs.stubs;

/** What a test calls, whichever copy of {@link ShopTemplate} it has. */
public interface Shop {
    /** Calls the static method {@code price}. */
    int quote(int id);

    int stock(int id);
}

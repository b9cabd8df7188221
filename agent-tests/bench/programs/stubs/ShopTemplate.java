package programs.stubs;

/** The class whose methods are stubbed. {@link ShopLoader} makes new classes of it. */
public class ShopTemplate implements Shop {
    static final int MARK_UP = 100;

    public static int price(int id) {
        return id + MARK_UP;
    }

    @Override
    public int quote(int id) {
        return price(id);
    }

    @Override
    public int stock(int id) {
        return id + MARK_UP;
    }
}

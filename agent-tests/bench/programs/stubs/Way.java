package programs.stubs;

/** A way to stub a method of a {@link Shop}. All but {@code OVERRIDABLE} take the static {@code price}. */
public enum Way {
    RETURNS("`returns`"),
    ANSWERS("`answers`"),
    PROCEEDS("`answers` with `proceed`"),
    WATCHES("`watches`"),
    OVERRIDABLE("`returns` on an overridable method"),
    BY_LAMBDA("`onMethod` and `returns`"),
    AT_CALL_SITE("`in` and `returns`");

    /** What a stub returns, or adds to the argument or the real result. */
    public static final int VALUE = 7;

    public final String label;

    Way(String label) {
        this.label = label;
    }

    static Way chosen() {
        return valueOf(System.getProperty("bench.way"));
    }

    int call(Shop shop, int id) {
        return this == OVERRIDABLE ? shop.stock(id) : shop.quote(id);
    }

    int expected(int id) {
        if (this == WATCHES) {
            return id + ShopTemplate.MARK_UP;
        }
        return VALUE + (this == ANSWERS ? id : this == PROCEEDS ? id + ShopTemplate.MARK_UP : 0);
    }
}

package programs.stubs;

/** Makes one stubbed call, says whether it gave the right value, and does no more. */
public final class FirstStub {
    private FirstStub() {}

    public static void main(String[] args) throws ReflectiveOperationException {
        Way way = Way.chosen();
        Shop shop = Stubber.chosen().open(way, new ShopTemplate());
        System.out.println(way.call(shop, 1) == way.expected(1));
    }
}

package programs.stubs;

import earlyret.EarlyReturn;
import earlyret.Stub;
import earlyret.Stubbing;

/** earlyret's Java API. */
public final class EarlyretStubber implements Stubber {
    private Stub stub;

    @Override
    public Shop open(Way way, Shop shop) {
        stub = stub(way, shop.getClass());
        return shop;
    }

    @Override
    public long watched() {
        return stub.calls();
    }

    @Override
    public void close() {
        stub.close();
    }

    private static Stub stub(Way way, Class<?> type) {
        switch (way) {
            case ANSWERS:
                return price(type).answers(call -> (Integer) call.arg(0) + Way.VALUE);
            case PROCEEDS:
                return price(type).answers(call -> (Integer) call.proceed() + Way.VALUE);
            case WATCHES:
                return price(type).watches();
            case OVERRIDABLE:
                return EarlyReturn.on(type, "stock", int.class).returns(Way.VALUE);
            case BY_LAMBDA:
                return EarlyReturn.onMethod(() -> ShopTemplate.price(0)).returns(Way.VALUE);
            case AT_CALL_SITE:
                return price(type).in(type.getName()).returns(Way.VALUE);
            default:
                return price(type).returns(Way.VALUE);
        }
    }

    private static Stubbing price(Class<?> type) {
        return EarlyReturn.on(type, "price", int.class);
    }
}

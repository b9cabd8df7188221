package peers.mockito;

import static org.mockito.ArgumentMatchers.anyInt;

import org.mockito.MockSettings;
import org.mockito.MockedStatic;
import org.mockito.Mockito;
import org.mockito.stubbing.OngoingStubbing;
import programs.stubs.Shop;
import programs.stubs.Stubber;
import programs.stubs.Way;

/** {@code mockStatic}, or {@code mock} for an overridable method, always with {@code stubOnly}, which is quickest. */
public final class MockitoStubber implements Stubber {
    private MockedStatic<?> statics;
    private long watched;

    @Override
    public Shop open(Way way, Shop shop) {
        MockSettings settings = Mockito.withSettings().stubOnly();
        if (way == Way.OVERRIDABLE) {
            Shop mock = Mockito.mock(shop.getClass(), settings);
            Mockito.when(mock.stock(anyInt())).thenReturn(Way.VALUE);
            return mock;
        }
        statics = Mockito.mockStatic(shop.getClass(), settings);
        answer(way, statics.when(() -> shop.quote(anyInt())));
        return shop;
    }

    @Override
    public long watched() {
        return watched;
    }

    @Override
    public void close() {
        if (statics != null) {
            statics.close();
            statics = null;
        }
    }

    private void answer(Way way, OngoingStubbing<Integer> price) {
        switch (way) {
            case ANSWERS:
                price.thenAnswer(call -> (Integer) call.getArgument(0) + Way.VALUE);
                break;
            case PROCEEDS:
                price.thenAnswer(call -> (Integer) call.callRealMethod() + Way.VALUE);
                break;
            case WATCHES:
                watched = 0;
                price.thenAnswer(call -> {
                    watched++;
                    return call.callRealMethod();
                });
                break;
            default:
                price.thenReturn(Way.VALUE);
        }
    }
}

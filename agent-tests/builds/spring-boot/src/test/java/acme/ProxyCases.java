package acme;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;

import earlyret.EarlyReturn;
import earlyret.Stub;
import earlyret.junit.ForceReturn;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.cache.Cache;
import org.springframework.cache.CacheManager;

/** What must hold behind either kind of proxy. */
abstract class ProxyCases {
    @Autowired
    Prices prices;
    private Cache cache;

    @BeforeEach
    void emptyTheCache(@Autowired CacheManager caches) {
        cache = caches.getCache("prices");
        cache.clear();
    }

    @Test
    @ForceReturn("acme.Prices.price = 7 every 2")
    void aRuleOnTheInterfaceCountsEachCallOnce() {
        assertEquals(List.of(101, 7, 101, 7), fourPrices());
    }

    @Test
    @ForceReturn("acme.Catalog.price = 7 every 2")
    void aRuleOnTheClassCountsEachCallOnce() {
        assertEquals(List.of(101, 7, 101, 7), fourPrices());
    }

    @Test
    void aStubRecordsEachCallOnce() {
        try (Stub stub = EarlyReturn.onMethod(() -> prices.price("")).watches()) {
            assertEquals(List.of(101, 101, 101, 101), fourPrices());
            assertEquals(List.of("a", "b", "c", "d"), stub.recorded().stream().map(call -> call.arg(0)).toList());
        }
    }

    @Test
    void anAnswerProceedsOnce() {
        try (Stub stub = EarlyReturn.on("acme.Catalog.price").answers(call -> (Integer) call.proceed() + 1)) {
            assertEquals(List.of(102, 102, 102, 102), fourPrices());
            assertEquals(4, stub.calls());
        }
    }

    @Test
    void aStubOnTheInjectedBeanFires() {
        try (Stub stub = EarlyReturn.on("acme.Prices.price").onInstance(prices).returns(7)) {
            assertEquals(7, prices.price("tea"));
            assertEquals(101, new Catalog().price("a"));
            assertEquals(1, stub.fired());
        }
    }

    @Test
    void theCacheKeyStillFindsItsParameter() {
        try (Stub stub = EarlyReturn.on("acme.Catalog.price").when("item == \"gift\"").returns(0)) {
            assertEquals(0, prices.price("gift"));
            assertEquals(103, prices.price("tea"));
            assertNotNull(cache.get("tea"));
            assertEquals(1, stub.fired());
        }
        assertEquals(104, prices.price("milk"));
        assertNotNull(cache.get("milk"));
    }

    private List<Integer> fourPrices() {
        return Stream.of("a", "b", "c", "d").map(prices::price).toList();
    }
}

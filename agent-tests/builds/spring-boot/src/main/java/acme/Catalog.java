package acme;

import org.springframework.cache.annotation.Cacheable;
import org.springframework.stereotype.Service;

/** Gets a proxy for its cache, whose key needs the parameter's name. */
@Service
public class Catalog implements Prices {
    @Override
    @Cacheable(cacheNames = "prices", key = "#item")
    public int price(String item) {
        return 100 + item.length();
    }
}

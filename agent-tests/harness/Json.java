package harness;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** A JSON value. Asking it for what it is not fails the test. */
public final class Json {
    /** Null, Boolean, BigDecimal, String, or a List or Map of Json. */
    private final Object value;

    Json(Object value) {
        this.value = value;
    }

    public static Json parse(String text) {
        return new JsonParser(text).document();
    }

    public boolean has(String key) {
        return as(Map.class).containsKey(key);
    }

    public List<String> keys() {
        Map<?, ?> members = as(Map.class);
        return members.keySet().stream().map(String::valueOf).collect(Collectors.toList());
    }

    public Json get(String key) {
        Object member = as(Map.class).get(key);
        if (member == null) {
            throw new AssertionError("no \"" + key + "\" in " + this);
        }
        return (Json) member;
    }

    public List<Json> items() {
        List<Json> items = new ArrayList<>();
        for (Object item : as(List.class)) {
            items.add((Json) item);
        }
        return items;
    }

    public List<String> strings() {
        return items().stream().map(Json::string).collect(Collectors.toList());
    }

    public String string() {
        return as(String.class);
    }

    public long number() {
        return as(BigDecimal.class).longValueExact();
    }

    public double decimal() {
        return as(BigDecimal.class).doubleValue();
    }

    public boolean bool() {
        return as(Boolean.class);
    }

    public boolean isNull() {
        return value == null;
    }

    @Override
    public String toString() {
        return String.valueOf(value);
    }

    private <T> T as(Class<T> type) {
        if (!type.isInstance(value)) {
            throw new AssertionError("expected a JSON " + type.getSimpleName() + ", got " + this);
        }
        return type.cast(value);
    }
}

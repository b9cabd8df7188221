package harness;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Reads one JSON document, and fails the test if it is malformed. */
final class JsonParser {
    private final String text;
    private int at;

    JsonParser(String text) {
        this.text = text;
    }

    Json document() {
        Json document = value();
        skipSpace();
        require(at == text.length());
        return document;
    }

    private Json value() {
        if (take("{")) {
            Map<String, Json> members = new LinkedHashMap<>();
            separated("}", () -> {
                require(take("\""));
                String key = restOfString();
                require(take(":") && members.put(key, value()) == null);
            });
            return new Json(members);
        }
        if (take("[")) {
            List<Json> items = new ArrayList<>();
            separated("]", () -> items.add(value()));
            return new Json(items);
        }
        if (take("\"")) {
            return new Json(restOfString());
        }
        if (take("true")) {
            return new Json(true);
        }
        if (take("false")) {
            return new Json(false);
        }
        return new Json(take("null") ? null : number());
    }

    private void separated(String close, Runnable element) {
        if (!take(close)) {
            do {
                element.run();
            } while (take(","));
            require(take(close));
        }
    }

    private BigDecimal number() {
        int start = at;
        while (at < text.length() && "+-.eE0123456789".indexOf(text.charAt(at)) >= 0) {
            at++;
        }
        require(at > start);
        return new BigDecimal(text.substring(start, at));
    }

    private String restOfString() {
        StringBuilder string = new StringBuilder();
        for (char c = next(); c != '"'; c = next()) {
            require(c >= ' ');
            string.append(c == '\\' ? escaped() : c);
        }
        return string.toString();
    }

    private char escaped() {
        char kind = next();
        if (kind == 'u') {
            return (char) Integer.parseInt("" + next() + next() + next() + next(), 16);
        }
        int index = "\"\\/bfnrt".indexOf(kind);
        require(index >= 0);
        return "\"\\/\b\f\n\r\t".charAt(index);
    }

    private char next() {
        require(at < text.length());
        return text.charAt(at++);
    }

    private boolean take(String token) {
        skipSpace();
        boolean found = text.startsWith(token, at);
        at += found ? token.length() : 0;
        return found;
    }

    private void skipSpace() {
        while (at < text.length() && " \t\r\n".indexOf(text.charAt(at)) >= 0) {
            at++;
        }
    }

    private void require(boolean wellFormed) {
        if (!wellFormed) {
            throw new AssertionError("malformed JSON at offset " + at + ": " + text);
        }
    }
}

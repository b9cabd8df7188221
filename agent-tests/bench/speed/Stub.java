package speed;

/** A rule on one method of {@code Subject}, in earlyret's words and in Byteman's. Each gives 7. */
enum Stub {
    CONSTANT("constant", "7", "true", "7"),
    ON_INT("onInt", "7 when arg0 == 42", "$1 == 42", "7"),
    ON_STRING("onString", "7 when arg0 == \"admin\"", "\"admin\".equals($1)", "7"),
    OBJECT("object", "new programs.Price(7)", "true", "new programs.Price(7)"),
    ONCE("once", "7 times 1", "flag(\"spent\")", "7");

    static final int VALUE = 7;

    final String method;
    final String rule;
    final String bytemanScript;

    Stub(String method, String action, String bytemanCondition, String bytemanValue) {
        this.method = method;
        rule = "programs.Subject." + method + " = " + action;
        bytemanScript = String.join("\n", "RULE stub", "CLASS programs.Subject", "METHOD " + method, "AT ENTRY",
                "IF " + bytemanCondition, "DO return " + bytemanValue, "ENDRULE", "");
    }

    boolean firesOnEveryCall() {
        return this == CONSTANT || this == OBJECT;
    }
}

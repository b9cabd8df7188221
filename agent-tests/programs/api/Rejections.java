package programs.api;

import static programs.api.Shown.attempt;
import static programs.api.Shown.show;

import earlyret.EarlyReturn;

/** Shows what {@link EarlyReturn#force} throws for each mistake, and then that nothing was armed. */
public final class Rejections {
    private static final String ACCOUNT = "programs.api.Account.";

    private Rejections() {}

    public static void main(String[] arguments) {
        show("syntax", attempt(() -> EarlyReturn.force(ACCOUNT + "limit = = 1")));
        show("mismatch", attempt(() -> EarlyReturn.force(ACCOUNT + "limit = \"seven\"")));
        show("misspelt", attempt(() -> EarlyReturn.force(ACCOUNT + "limti = 7")));
        show("no class", attempt(() -> EarlyReturn.force("programs.api.Absent.limit = 7")));
        show("native", attempt(() -> EarlyReturn.force("java.lang.Runtime.availableProcessors = 7")));
        show("wrong object", attempt(() -> EarlyReturn.force(ACCOUNT + "owner", new java.util.ArrayList<String>())));
        show("too wide", attempt(() -> EarlyReturn.force(ACCOUNT + "limit", 5_000_000_000L)));
        show("null for int", attempt(() -> EarlyReturn.force(ACCOUNT + "limit", null)));
        show("value for void", attempt(() -> EarlyReturn.force(ACCOUNT + "audit", 7)));
        show("null rule", attempt(() -> EarlyReturn.force(null)));
        show("afterwards", Account.limit(1), new Account().owner(1));
    }
}

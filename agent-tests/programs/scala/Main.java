package programs.scala;

import programs.support.Probes;

/** A probe whose name ends in FromJava is here, and the others are in Calls.scala. */
public final class Main {
    public static void main(String[] probes) {
        for (String probe : probes) {
            Probes.run(probe.endsWith("FromJava") ? Main.class : Calls.class, new String[] {probe});
        }
    }

    static int limitFromJava() {
        return Cfg.limit();
    }

    static int inheritedFromJava() {
        return Billing.status();
    }
}

package programs.frameworks.junit4;

import earlyret.junit4.ForceReturnRule;
import org.junit.Rule;

/** A base class that has the rule. */
public abstract class WithRule {
    @Rule
    public final ForceReturnRule rules = new ForceReturnRule();
}

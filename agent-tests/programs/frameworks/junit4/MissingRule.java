package programs.frameworks.junit4;

import static programs.frameworks.Subject.DISABLED;
import static programs.frameworks.Subject.LIMIT;
import static programs.frameworks.Subject.YEAR_2131;

import earlyret.junit.FakeTime;
import earlyret.junit.ForceReturn;
import earlyret.junit4.ForceReturnRule;
import org.junit.ClassRule;
import org.junit.Ignore;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.RuleChain;
import org.junit.rules.TestName;
import org.junit.runner.RunWith;
import org.junit.runners.Suite;

/** Classes that must be told to add the rule. */
@RunWith(Suite.class)
@Suite.SuiteClasses({MissingRule.OnMethod.class, MissingRule.Repeated.class, MissingRule.OnClass.class,
        MissingRule.OnlyClassRule.class, MissingRule.Inheriting.class, MissingRule.OnSuite.class})
public final class MissingRule {
    public static class OnMethod {
        @Rule
        public final RuleChain otherRules = RuleChain.outerRule(new TestName());

        @Test
        public void unannotated() {}

        @Test
        @ForceReturn(DISABLED)
        public void test() {}
    }

    public static class Repeated {
        @Test
        @ForceReturn(DISABLED)
        @ForceReturn(LIMIT + "7")
        public void test() {}
    }

    @FakeTime(YEAR_2131)
    public static class OnClass {
        @Test
        public void test() {}
    }

    public static class OnlyClassRule {
        @ClassRule
        public static final ForceReturnRule RULES = new ForceReturnRule();

        @Test
        @FakeTime(YEAR_2131)
        public void test() {}
    }

    public static class AllIgnored {
        @Test
        @Ignore
        @ForceReturn(DISABLED)
        public void test() {}
    }

    public static class Inheriting extends Passing.WithoutRule {}

    @RunWith(Suite.class)
    @Suite.SuiteClasses(Passing.InAChain.class)
    @ForceReturn(DISABLED)
    public static class OnSuite {}
}

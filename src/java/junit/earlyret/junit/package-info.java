/**
 * Rules and clocks as annotations on tests: see {@link earlyret.junit.ForceReturn} and {@link earlyret.junit.FakeTime}.
 * They work under JUnit 5 and 6, JUnit 4 and TestNG, and need only the framework that is used.
 */
package earlyret.junit;

/** Rules as annotations on JUnit 5 tests: see {@link earlyret.junit.ForceReturn}. Only this package needs JUnit. */
package earlyret.junit;

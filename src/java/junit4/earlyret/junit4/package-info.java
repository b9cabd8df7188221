/** The annotations of {@code earlyret.junit} under JUnit 4: see {@link earlyret.junit4.ForceReturnRule}. */
package earlyret.junit4;

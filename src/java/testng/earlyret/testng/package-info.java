/** The annotations of {@code earlyret.junit} under TestNG: see {@link earlyret.testng.ForceReturnListener}. */
package earlyret.testng;

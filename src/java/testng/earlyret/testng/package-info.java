/** The annotations of {@link earlyret.junit} under TestNG: see {@link earlyret.testng.ForceReturnListener}. */
package earlyret.testng;

/**
 * Makes Java methods return early, from Java.
 *
 * <p>{@link earlyret.EarlyReturn} stubs methods by rule and frees stuck threads. {@link earlyret.ForceEarlyReturn}
 * offers JVMTI's six functions as they are.
 */
package earlyret;

/**
 * The few JUnit signatures that {@code earlyret.junit} links against, so that building needs no JUnit. They are only
 * read by the compiler and never go into the jar.
 */
package org.junit.jupiter.api.extension;

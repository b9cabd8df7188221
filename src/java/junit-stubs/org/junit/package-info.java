/**
 * Here and in the packages beside and below this one: the few signatures of JUnit and TestNG that the adapters link
 * against, so that building needs neither. They are only read by the compiler and never go into the jar.
 */
package org.junit;

package jdk.internal.vm.annotation;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/** Keeps a method of the boot loader out of stack traces. */
@Retention(RetentionPolicy.RUNTIME)
public @interface Hidden {}

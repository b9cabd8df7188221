package jdk.internal.vm.annotation;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/** Has the JIT inline a method of the boot loader whatever its size and depth. */
@Retention(RetentionPolicy.RUNTIME)
public @interface ForceInline {}

package org.testng.annotations;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

@Retention(RetentionPolicy.RUNTIME)
public @interface AfterMethod {
    boolean lastTimeOnly() default false;

    String[] onlyForGroups() default {};
}

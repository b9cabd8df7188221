package harness;

/** The third-party jars that a test can need. */
public enum Library {
    H2(11, Jars.debian("h2")),
    TOMCAT(11, Jars.debian("tomcat10-embed-core", "jakarta-annotation-api")),
    ECJ(11, Jars.debian("eclipse-jdt-core")),
    BYTEMAN(8, Jars.debian("byteman")),
    KOTLIN(8, Jars.in(Compiler.KOTLIN.lib, "kotlin-stdlib")),
    SCALA(8, Jars.in(Compiler.SCALA.lib, "scala-library")),
    JUNIT(11, Jars.debian("junit-jupiter-api", "junit-jupiter-engine", "junit-jupiter-params", "junit-platform-commons",
            "junit-platform-console", "junit-platform-engine", "junit-platform-launcher", "junit-platform-reporting",
            "apiguardian-api", "opentest4j", "picocli", "univocity-parsers", "opentest4j-reporting-events",
            "opentest4j-reporting-schema")),
    JUNIT4(8, Jars.maven("junit4")),
    JUNIT5(8, Jars.maven("junit5")),
    JUNIT6(17, Jars.maven("junit6")),
    MOCKITO(11, Jars.maven("mockito")),
    MOCKITO_4(8, Jars.maven("mockito-4")),
    SPRING_AOP(8, Jars.maven("spring-aop")),
    TESTNG(11, Jars.maven("testng")),
    TESTNG_7_5(8, Jars.maven("testng-7.5")),
    VINTAGE(8, Jars.maven("vintage"));

    /** The oldest JDK that can load the library's classes. */
    final int minJdk;
    final Jars jars;

    Library(int minJdk, Jars jars) {
        this.minJdk = minJdk;
        this.jars = jars;
    }
}

package speed;

/** The JDK, thread and stack on which calls are timed. */
enum Setting {
    PLAIN("JAVA_HOME", 0),
    FRAMES_30("JAVA_HOME", 30),
    FRAMES_500("JAVA_HOME", 500),
    MANY_THREADS("JAVA_HOME", 0),
    WATCHED("JAVA_HOME", 0),
    JDK_8("JAVA8_HOME", 0),
    JDK_21("JAVA21_HOME", 0),
    VIRTUAL("JAVA21_HOME", 0);

    final String jdkVariable;
    final int frames;

    Setting(String jdkVariable, int frames) {
        this.jdkVariable = jdkVariable;
        this.frames = frames;
    }

    boolean hasJdk() {
        return !System.getenv().getOrDefault(jdkVariable, "").isEmpty();
    }

    String java() {
        return System.getenv(jdkVariable) + "/bin/java";
    }
}

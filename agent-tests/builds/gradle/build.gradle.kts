plugins {
    java
    jacoco
}

repositories {
    mavenLocal { content { includeGroup("earlyret") } }
    mavenCentral()
}

dependencies {
    testImplementation("earlyret:earlyret:0.1.0")
}

dependencies {
    testImplementation("org.junit.jupiter:junit-jupiter:6.1.3")
    testRuntimeOnly("org.junit.platform:junit-platform-launcher:6.1.3")
}

sourceSets {
    main { java.setSrcDirs(listOf("../shop")) }
    test { java.setSrcDirs(listOf("../jupiter/src/test/java")) }
}

tasks.withType<JavaCompile> {
    options.compilerArgs.addAll(listOf("-Xlint:all", "-Werror"))
}

tasks.test {
    useJUnitPlatform()
}

if (hasProperty("agent")) {
    tasks.test {
        val library = providers.exec { commandLine("earlyret", "path") }.standardOutput.asText.get().trim()
        jvmArgs("-agentpath:$library=unstick")
    }
}

jacoco {
    toolVersion = "0.8.16"
}

tasks.jacocoTestReport {
    reports.xml.required = true
}

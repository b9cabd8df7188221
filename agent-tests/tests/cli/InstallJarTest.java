package tests.cli;

import harness.Check;
import harness.Command;
import harness.Disk;
import harness.Engine;
import harness.Platform;
import harness.Test;
import harness.TestCase;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.stream.Collectors;

/** {@code install-jar}. The builds of tests/builds show that Maven and Gradle take what it installs. */
public final class InstallJarTest extends TestCase {
    @Test(engines = Engine.AUTO)
    public void installsTheJarWithAPomSourcesAndJavadoc() throws IOException {
        isolated(command("sh", "-c", "umask 022; exec \"$0\" install-jar --repository 'my repo'", binary().toString()))
                .run().expectStatus(0).expectOut("installed earlyret:earlyret:" + version() + " in " + at("my repo"));

        Path jar = installed("my repo", ".jar");
        Check.equal(4, Disk.list(jar.getParent()).size(), "files");
        Check.that(Arrays.equals(Files.readAllBytes(agentJar()), Files.readAllBytes(jar)), "another jar was installed");
        Check.equal("rw-r--r--", PosixFilePermissions.toString(Files.getPosixFilePermissions(jar)), "permissions");
        String pom = Disk.read(installed("my repo", ".pom"));
        Check.contains(pom, "<version>" + version() + "</version>");
        Check.lacks(pom, "<dependency>", "<parent>");

        List<String> sources = entries(installed("my repo", "-sources.jar"));
        for (String name : entries(jar)) {
            if (name.endsWith(".class")) {
                Check.that(sources.contains(name.replaceFirst("(\\$.*)?\\.class", ".java")), "no source of " + name);
            }
        }
        String pages = entries(installed("my repo", "-javadoc.jar")).toString();
        Check.contains(pages, "index.html", "earlyret/EarlyReturn.html", "earlyret/junit/ForceReturn.html");
        Check.lacks(pages + sources, "org/junit", "org/testng", "Native.html");
        Check.lacks(pages, "earlyret/adapter");
    }

    @Test(engines = Engine.AUTO)
    public void replacesAnEarlierBuild() throws IOException {
        Path jar = Disk.write(installed("home/.m2/repository", ".jar"), "old");
        expectInstalledIn("home/.m2/repository", installJar());
        Check.equal(Files.size(agentJar()), Files.size(jar), "size");
    }

    @Test(engines = Engine.AUTO, platforms = {Platform.LINUX, Platform.MACOS})
    public void eachOfMavensSettingsOverridesTheOneBefore() throws IOException {
        settings("home/.m2", "<!-- <localRepository>/no</localRepository> --><localRepository/>");
        expectInstalledIn("home/.m2/repository", installJar());

        settings("gradles-maven/conf", "<localRepository>${maven.home}/kept</localRepository>");
        expectInstalledIn("gradles-maven/kept", installJar().env("M2_HOME", at("gradles-maven")));

        settings("maven/conf", "<localRepository>${maven.home}/kept</localRepository>");
        Files.createSymbolicLink(Disk.directory(directory().resolve("bin")).resolve("mvn"), file("maven/bin/mvn"));
        expectInstalledIn("maven/kept", installJar().env("M2_HOME", at("gradles-maven")));

        settings("home/.m2", "<localRepository>\n ${user.home}/<!-- c -->${env.TEAM}&amp;${TEAM}\n</localRepository>");
        expectInstalledIn("home/red&red", installJar().env("TEAM", "red"));

        String options = "-Xmx1g -Dmaven.repo.local=first -Dmaven.repo.local=options";
        expectInstalledIn("options", installJar().env("MAVEN_OPTS", options));
        expectInstalledIn("args", installJar().env("MAVEN_OPTS", options).env("MAVEN_ARGS", "-Dmaven.repo.local=args"));
        expectInstalledIn("flag", installJar().env("MAVEN_OPTS", options).args("--repository", "flag"));
    }

    @Test(engines = Engine.AUTO)
    public void readsSettingsInALegacyEncoding() {
        Disk.write(directory().resolve("home/.m2/settings.xml"), ("<?xml version='1.0' encoding='ISO-8859-1'?>"
                + "<settings><!-- d\u00e9p\u00f4t --><localRepository>moved</localRepository></settings>")
                .getBytes(StandardCharsets.ISO_8859_1));
        expectInstalledIn("moved", installJar());
    }

    @Test(engines = Engine.AUTO)
    public void neverGuessesPastSettingsThatItCannotFollow() {
        settings("home/.m2", "<localRepository>");
        installJar().run().expectRefusal("settings.xml", "not well-formed", "--repository");
        settings("home/.m2", "<localRepository>${env.NO_SUCH_NAME}/m2</localRepository>");
        installJar().run().expectRefusal("settings.xml", "${env.NO_SUCH_NAME}", "--repository");
        Check.equal(Collections.emptyList(), Disk.find(directory(), ".jar"), "jars");
        installJar().args("--repository", file("plain-file").toString()).run().expectRefusal("plain-file");
    }

    private Command installJar() {
        return isolated(earlyret("install-jar"));
    }

    private Command isolated(Command command) {
        return command.env("JAVA_TOOL_OPTIONS", "-Duser.home=" + at("home")).env("PATH", at("bin"))
                .unset("MAVEN_OPTS", "MAVEN_ARGS", "M2_HOME");
    }

    private void settings(String folder, String content) {
        file(folder + "/settings.xml", "<settings xmlns='http://maven.apache.org/SETTINGS/1.2.0'>", content,
                "</settings>");
    }

    private void expectInstalledIn(String repository, Command command) {
        command.run().expectStatus(0).expectQuiet().expectOutLine(" in " + at(repository));
        Check.that(Files.isRegularFile(installed(repository, ".jar")), "no jar in " + repository);
    }

    private Path installed(String repository, String ending) {
        String version = version();
        return directory().resolve(repository + "/earlyret/earlyret/" + version + "/earlyret-" + version + ending);
    }

    private String at(String name) {
        return directory().resolve(name).toString();
    }

    private String version() {
        return earlyret("--version").run().out.trim().split(" ")[1];
    }

    private static List<String> entries(Path file) throws IOException {
        try (JarFile jar = new JarFile(file.toFile())) {
            return jar.stream().map(JarEntry::getName).collect(Collectors.toList());
        }
    }
}

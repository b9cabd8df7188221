package tests.builds;

import harness.Check;
import harness.Disk;
import harness.Engine;
import harness.Test;
import harness.TestCase;
import java.nio.file.Path;
import java.util.Arrays;

/** Runs the projects of agent-tests/builds with Maven and Gradle, with the jar alone and with the agent. */
public final class BuildsTest extends TestCase {
    /** Long enough for a first run's downloads. */
    private static final int TIME_OUT = 600;
    private static final String NEVER_FIRED = "@ForceReturn(\"acme.Shop.price = 7\") never fired";

    @Test(engines = Engine.AUTO, minJdk = 17, onlyOnRequest = true, timeoutSeconds = TIME_OUT)
    public void gradle() {
        Project project = new Project(this, "gradle");
        Path reports = project.folder.resolve("build/test-results/test");

        project.gradle("test", "--tests", "ShopTest", "jacocoTestReport").expectStatus(0);
        new Outcomes(reports).expect(5);
        expectCoverage(project.folder.resolve("build/reports/jacoco/test/jacocoTestReport.xml"));

        project.gradle("-Pagent", "test").expectStatus(1);
        new Outcomes(reports).expect(6, NEVER_FIRED);
    }

    @Test(engines = Engine.AUTO, minJdk = 17, onlyOnRequest = true, timeoutSeconds = TIME_OUT)
    public void junit4() {
        runUnderBothSurefires(new Project(this, "junit4"), NEVER_FIRED, "ForceReturnRule()");
    }

    @Test(engines = Engine.AUTO, minJdk = 17, onlyOnRequest = true, timeoutSeconds = TIME_OUT)
    public void jupiterWithAndWithoutJacoco() {
        Project project = new Project(this, "jupiter");
        Path coverage = project.folder.resolve("target/site/jacoco/jacoco.xml");

        project.maven("-Pcoverage", "-Dtest=ShopTest", "test", "jacoco:report").expectStatus(0);
        project.surefireOutcomes().expect(5);
        expectCoverage(coverage);

        Disk.delete(project.folder.resolve("target"));
        project.maven("-Pcoverage", project.agentProperty(), "-Dtest=ShopTest,AgentTest", "test", "jacoco:report")
                .expectStatus(0);
        project.surefireOutcomes().expect(6);
        expectCoverage(coverage);

        project.maven(project.agentProperty(), "surefire:test").expectStatus(1);
        project.surefireOutcomes().expect(6, NEVER_FIRED);
    }

    @Test(engines = Engine.AUTO, minJdk = 17, onlyOnRequest = true, timeoutSeconds = TIME_OUT)
    public void kotlin() {
        expectPassesBothWays(new Project(this, "kotlin"), 8);
    }

    @Test(engines = Engine.AUTO, minJdk = 17, onlyOnRequest = true, timeoutSeconds = TIME_OUT)
    public void springBoot() {
        expectPassesBothWays(new Project(this, "spring-boot"), 15);
    }

    @Test(engines = Engine.AUTO, minJdk = 17, onlyOnRequest = true, timeoutSeconds = TIME_OUT)
    public void testng() {
        runUnderBothSurefires(new Project(this, "testng"), NEVER_FIRED);
    }

    /** Surefire 3.5 has a provider for each framework, and 3.6 runs them all on the JUnit Platform. */
    private static void runUnderBothSurefires(Project project, String... failures) {
        project.maven("test").expectStatus(1);
        project.surefireOutcomes().expect(3, failures);
        project.maven("-Dsurefire.version=3.6.1", project.agentProperty(), "surefire:test").expectStatus(1);
        project.surefireOutcomes().expect(3, failures);
    }

    private static void expectPassesBothWays(Project project, int tests) {
        int status = project.maven("test").status;
        project.surefireOutcomes().expect(tests);
        Check.equal(0, status, "status with the jar alone");
        status = project.maven(project.agentProperty(), "surefire:test").status;
        project.surefireOutcomes().expect(tests);
        Check.equal(0, status, "status with the agent");
    }

    /** Exactly the methods whose bodies ran. */
    private static void expectCoverage(Path report) {
        Check.sameItems(
                Arrays.asList("runBeforeAStub", "runBesideAStub", "runAfterAStub", "runByProceed",
                        "runWhenTheConditionFails"),
                Xml.select(report, "//class[@name='acme/Shop']/method[counter[@covered > 0]]/@name"), "covered");
    }
}

package tests.clock;

import harness.Check;
import harness.Child;
import harness.Disk;
import harness.Engine;
import harness.Jdk;
import harness.Json;
import harness.Library;
import harness.Platform;
import harness.Result;
import harness.Test;

/** What a program sees of a moved clock. */
public final class ClockTest extends ClockCase {
    private static final String ZONES = "programs.clock.Zones";

    @Test(engines = Engine.AUTO, allModes = true)
    public void everyClockAgreesFromTheStart() {
        Child child = ready(java(QUESTIONS).flags("-Xbatch").options("clock=+30d"));
        expectShifted(30 * DAY, () -> child.ask("Readings"));
        child.finish().expectQuiet();
    }

    @Test(engines = Engine.AUTO)
    public void compiledCodeFollowsEachMove() throws InterruptedException {
        Child child = ready(java(QUESTIONS).flags("-Xbatch").options("control"));
        expectShifted(0, () -> child.ask("Readings"));
        move(child, "-2h").expectOutLine("clock -2h, now ");
        expectShifted(-DAY / 12, () -> child.ask("Readings"));

        move(child, "frozen:" + NEW_YEAR);
        expectBetween(NEW_YEAR_MILLIS, NEW_YEAR_MILLIS, child.ask("Readings"));
        earlyret("status", child.pid()).run().expectOutLine("clock frozen:" + NEW_YEAR, "now 2031-01-01T00:00:00.000Z");
        long before = System.nanoTime();
        long nanoTime = Long.parseLong(child.ask("NanoTime"));
        Check.that(before <= nanoTime && nanoTime <= System.nanoTime(), "nanoTime has moved");

        // Instant counts from a recent second, and takes another if the clock is more than 136 years from it.
        move(child, "+100000d");
        expectShifted(100_000 * DAY, () -> child.ask("Readings"));
        move(child, "frozen:1969-12-31T23:59:58.5Z");
        expectBetween(-1500, -1500, child.ask("Readings"));

        long start = System.currentTimeMillis();
        move(child, NEW_YEAR);
        // Asked within the same millisecond, a running clock would read as a frozen one does.
        Thread.sleep(20);
        String readings = child.ask("Readings");
        expectBetween(NEW_YEAR_MILLIS + 10, NEW_YEAR_MILLIS + System.currentTimeMillis() - start, readings);

        Json real = Json.parse(earlyret("clock", child.pid(), "real", "--json").run().expectStatus(0).out);
        Check.equal("real", real.get("spec").string(), "spec");
        expectShifted(0, () -> child.ask("Readings"));
        Check.that(!child.finish().expectErrLine("change:", "-2h").report().json.has("clock"), "a real clock is shown");
    }

    @Test(engines = Engine.AUTO)
    public void timedWaitsTakeTheirRealTime() {
        Child child = ready(java(QUESTIONS).options("control", "clock=frozen:" + NEW_YEAR));
        Check.equal("too short: []", child.ask("Waits"), "frozen");
        for (String spec : new String[] {"+30d", "frozen:1960-01-01Z"}) {
            move(child, spec);
            Check.equal("too short: []", child.ask("Waits"), spec);
        }
    }

    @Test(engines = Engine.AUTO, platforms = Platform.LINUX)
    public void soDoThoseOfClassesThatWereLoadedBeforeAnAttach() {
        Child child = ready(java(QUESTIONS).withoutAgent());
        Check.equal("too short: []", child.ask("Waits"), "real");
        earlyret("attach", child.pid()).run().expectStatus(0);
        for (String spec : new String[] {"-30d", "frozen:" + NEW_YEAR}) {
            Check.lacks(move(child, spec).out, "does not reach");
            Check.equal("too short: []", child.ask("Waits"), spec);
        }
    }

    @Test(engines = Engine.AUTO, minJdk = 11)
    public void anHttpRequestTimesOutUnderAFrozenClock() {
        java("programs.clock.http.Unanswered").options("clock=frozen:" + NEW_YEAR).run().expectOut("timed out");
    }

    @Test(engines = Engine.AUTO, minJdk = 11)
    public void aFlightRecordingEndsAfterItsDuration() {
        java("programs.clock.recorder.Brief").options("clock=-30d").run().expectOut("stopped").expectQuiet();
    }

    @Test(engines = Engine.AUTO, platforms = {Platform.LINUX, Platform.MACOS})
    public void aDateWithoutAZoneIsInTheJvmsOwn() {
        java(ZONES).options("clock=frozen:2031-07-01").command().env("TZ", "Europe/Berlin").run()
                .expectOut("2031-06-30T22:00:00Z Europe/Berlin");
        java(ZONES).options("clock=frozen:2031-07-01").command().env("TZ", "UTC").run()
                .expectOut("2031-07-01T00:00:00Z UTC");
        // The program is still in time to choose another.
        java(ZONES).flags("-Duser.timezone=Asia/Tokyo").options("clock=frozen:2031-01-01T09:00:00.123456789")
                .args("America/Lima").run()
                .expectOut("2031-01-01T00:00:00.123" + (Jdk.VERSION > 8 ? "456789" : "") + "Z America/Lima");
    }

    @Test(engines = Engine.AUTO, needs = Library.H2)
    public void h2ShowsIt() {
        java("org.h2.tools.Shell").flags("-Duser.timezone=UTC", "-XX:TieredStopAtLevel=1")
                .options("clock=frozen:2031-01-01T12:34:56Z")
                .args("-url", "jdbc:h2:mem:", "-sql", "select current_timestamp")
                .run().expectOutLine("2031-01-01 12:34:56").expectQuiet();
    }

    @Test(engines = Engine.AUTO)
    public void aCertificateExpires() {
        command(Jdk.tool("keytool"), "-J-XX:TieredStopAtLevel=1", "-genkeypair", "-keyalg", "EC", "-alias", "shop")
                .args("-dname", "CN=shop.test", "-validity", "90", "-storetype", "JKS", "-keystore", "shop.jks")
                .args("-storepass", "secret", "-keypass", "secret").run().expectStatus(0);
        Child child = ready(java(QUESTIONS).options("control", "clock=+91d"));
        Check.equal("CertificateExpiredException", child.ask("Expiry"), "after 91 days");
        move(child, "+89d");
        Check.equal("valid", child.ask("Expiry"), "after 89 days");
        move(child, "-1d");
        Check.equal("CertificateNotYetValidException", child.ask("Expiry"), "a day ago");
    }

    @Test(engines = Engine.AUTO, minJdk = 25)
    public void anAotCacheNeitherKeepsAMovedClockNorHidesOne() {
        java(ZONES).flags("-XX:AOTCacheOutput=app.aot").options("clock=frozen:" + NEW_YEAR).run()
                .expectOutLine(NEW_YEAR);
        Result real = java(ZONES).withoutAgent().flags("-XX:AOTMode=on", "-XX:AOTCache=app.aot").run();
        Check.lacks(real.out, NEW_YEAR);

        java(ZONES).withoutAgent().flags("-XX:AOTCacheOutput=plain.aot").run();
        java(ZONES).flags("-XX:AOTMode=on", "-XX:AOTCache=plain.aot", "-Xlog:class+load:file=loads.log")
                .options("clock=frozen:" + NEW_YEAR).run().expectOutLine(NEW_YEAR).expectQuiet();
        Check.lineWith(Disk.read(directory().resolve("loads.log")), ZONES + " ", "shared objects file");
    }
}

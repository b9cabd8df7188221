package speed;

import driver.Child;
import driver.Report;
import driver.Rounds;
import driver.Samples;
import driver.Setup;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** One contender's Tomcat in a measurement of requests a second, under a false condition that each request meets. */
final class Throughput {
    static final Figures REQUESTS = new Figures("requests/s");

    private static final String RULE =
            "org.apache.catalina.connector.Request.getParameter = \"forced\" when arg0 == \"admin\"";
    /** Two JVMs compile the same code a little differently, which only fresh ones can average out. */
    private static final int ROUNDS = 5;
    private static final int WARM_UP_BATCHES = 100;
    private static final int BATCHES = 100;
    private static final int REQUESTS_PER_BATCH = 500;

    private final Contender contender;
    private final Child jvm;
    private final HttpConnection connection;
    private final Samples perSecond = new Samples();

    private Throughput(Contender contender) throws IOException {
        this.contender = contender;
        // No compiler or collector thread may run on in the other server's turn.
        List<String> command = new ArrayList<>(Arrays.asList(Setup.JAVA, "-Xbatch", "-XX:+UseSerialGC", "-Xms64m",
                "-Xmx64m", "-XX:+AlwaysPreTouch", "-cp", Setup.tomcatClassPath(), "programs.tomcat.Server"));
        if (contender.isEarlyret()) {
            command.add(1, contender.agentFlag(RULE, true));
        }
        jvm = new Child(command);
        connection = new HttpConnection(Integer.parseInt(jvm.ask("port", "\\d+")));
        connection.get("/admin?admin=real", 1, contender.isEarlyret() ? "forced" : "real");
    }

    static void measure(Schedule schedule) throws IOException, InterruptedException {
        for (int round = 0; round < schedule.rounds(ROUNDS); round++) {
            List<Throughput> servers = new ArrayList<>();
            for (Contender contender : schedule.round(Contender.UNTOUCHED, Contender.AUTO)) {
                servers.add(new Throughput(contender));
            }
            for (int batch = -WARM_UP_BATCHES; batch < BATCHES; batch++) {
                for (Throughput server : Rounds.shuffled(servers)) {
                    double rate = server.timeBatch();
                    if (batch >= 0) {
                        server.perSecond.add(rate);
                    }
                }
            }
            for (Throughput server : servers) {
                server.finish();
                REQUESTS.add(server.contender, server.perSecond.median());
            }
        }
    }

    private double timeBatch() throws IOException {
        long start = System.nanoTime();
        connection.get("/guest?guest=real", REQUESTS_PER_BATCH, "real");
        return REQUESTS_PER_BATCH * 1e9 / (System.nanoTime() - start);
    }

    private void finish() throws IOException, InterruptedException {
        connection.close();
        String pid = jvm.ask("pid", "\\d+");
        jvm.finish();
        jvm.close();
        if (contender.isEarlyret()) {
            Report report = new Report(pid, contender.engine);
            report.expectFirst("calls", 1 + (WARM_UP_BATCHES + BATCHES) * REQUESTS_PER_BATCH);
            report.expectFirst("fired", 1);
        }
    }
}

package tests.live;

import harness.Check;
import harness.Engine;
import harness.Library;
import harness.Test;
import harness.TestCase;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.Proxy;
import java.net.URI;
import java.net.URLConnection;
import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.concurrent.FutureTask;

/** An operator's story: a request hangs in a regex, {@code threads} finds it, and it is freed. */
public final class TomcatTest extends TestCase {
    private static final String MATCHES = "java.util.regex.Matcher.matches";
    private static final String BACKTRACKS = String.join("", Collections.nCopies(190, "a"));

    @Test(needs = Library.TOMCAT)
    public void freesARequestAndTheWorkerServesAgain() throws Exception {
        Target tomcat = new Target(this, java("programs.live.tomcat.Shop").options("unstick"));
        String port = tomcat.child.ask("port");
        String worker = get(port, "aab").replaceFirst("^valid by ", "");

        FutureTask<String> hanging = new FutureTask<>(() -> get(port, BACKTRACKS));
        new Thread(hanging).start();
        String threads;
        do {
            Check.that(!hanging.isDone(), "the request did not hang");
            threads = tomcat.ok("threads").out;
        } while (!threads.contains(MATCHES));
        Check.lineWith(threads, worker, "RUNNABLE");

        tomcat.ok("unstick", "--thread", worker, Check.lineWith(threads, MATCHES) + " = false").expectOutLine(worker);
        Check.equal("invalid by " + worker, hanging.get(), "the answer to the freed request");
        Check.equal("valid by " + worker, get(port, "aab"), "the answer to the next request");
        Check.lacks(tomcat.child.finish().expectStatus(0).err, "SEVERE");
    }

    @Test(needs = Library.TOMCAT, engines = Engine.AUTO)
    public void aDeadlineAfterAttachGivesTheFallbackAndTheWorkerServesAgain() throws Exception {
        Target tomcat = new Target(this, java("programs.live.tomcat.Shop").withoutAgent());
        String port = tomcat.child.ask("port");
        String worker = get(port, "aab").replaceFirst("^valid by ", "");
        tomcat.ok("attach");
        long id = tomcat.add(MATCHES + " = false timeout 500ms");
        for (int turn = 0; turn < 2; turn++) {
            Check.equal("invalid by " + worker, get(port, BACKTRACKS), "the answer to a late request");
            Check.equal("valid by " + worker, get(port, "aab"), "the answer to the next request");
        }
        tomcat.status().rule(id).expectFired(2);
        Check.lacks(tomcat.child.finish().expectStatus(0).err, "SEVERE");
    }

    private static String get(String port, String code) throws IOException {
        URLConnection connection =
                URI.create("http://127.0.0.1:" + port + "/?code=" + code).toURL().openConnection(Proxy.NO_PROXY);
        connection.setReadTimeout(60_000);
        try (BufferedReader body =
                new BufferedReader(new InputStreamReader(connection.getInputStream(), StandardCharsets.UTF_8))) {
            return body.readLine();
        }
    }
}

package programs.clock.http;

import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpTimeoutException;
import java.time.Duration;

/** Sends a request to a socket of its own that never answers. */
public final class Unanswered {
    private Unanswered() {}

    public static void main(String[] args) throws Exception {
        try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getByName("127.0.0.1"))) {
            HttpRequest request = HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + server.getLocalPort()))
                    .timeout(Duration.ofMillis(100)).build();
            HttpClient.newBuilder().proxy(HttpClient.Builder.NO_PROXY).build()
                    .send(request, HttpResponse.BodyHandlers.discarding());
        } catch (HttpTimeoutException expected) {
            System.out.println("timed out");
        }
    }
}

package programs.tomcat;

import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import org.apache.catalina.LifecycleException;
import org.apache.catalina.connector.Connector;
import org.apache.catalina.startup.Tomcat;
import programs.Commands;

/** Tomcat on loopback. {@code /NAME} gives the parameter of that name, and any command gives the port. */
public final class Server extends HttpServlet {
    private static final long serialVersionUID = 1;

    @Override
    protected void doGet(HttpServletRequest request, HttpServletResponse response) throws IOException {
        String value = request.getParameter(request.getServletPath().substring(1));
        response.getOutputStream().write((value + ";").getBytes(StandardCharsets.UTF_8));
    }

    public static void main(String[] args) throws LifecycleException {
        Tomcat tomcat = new Tomcat();
        tomcat.setSilent(true);
        tomcat.setPort(0);
        Connector connector = tomcat.getConnector();
        connector.setProperty("address", "127.0.0.1");
        connector.setProperty("maxKeepAliveRequests", "-1");
        connector.setProperty("keepAliveTimeout", "-1");
        connector.setProperty("minSpareThreads", "1");
        connector.setProperty("maxThreads", "1");
        Tomcat.addServlet(tomcat.addContext("", null), "parameter", new Server()).addMapping("/");
        tomcat.start();
        Commands.serve(command -> connector.getLocalPort());
    }
}

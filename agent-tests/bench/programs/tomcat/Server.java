package programs.tomcat;

import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.regex.Pattern;
import org.apache.catalina.LifecycleException;
import org.apache.catalina.connector.Connector;
import org.apache.catalina.startup.Tomcat;
import programs.Commands;

/**
 * Tomcat on loopback, with one worker unless its argument says more. {@code /NAME} gives the parameter of that name,
 * but {@code /voucher} whether it matches a regex that can backtrack for ever. Any command gives the port.
 */
public final class Server extends HttpServlet {
    private static final long serialVersionUID = 1;
    private static final Pattern VOUCHER = Pattern.compile("(a|aa)+\\1b");

    @Override
    protected void doGet(HttpServletRequest request, HttpServletResponse response) throws IOException {
        String name = request.getServletPath().substring(1);
        String value = request.getParameter(name);
        value = name.equals("voucher") ? String.valueOf(VOUCHER.matcher(value).matches()) : value;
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
        connector.setProperty("maxThreads", args.length == 0 ? "1" : args[0]);
        Tomcat.addServlet(tomcat.addContext("", null), "parameter", new Server()).addMapping("/");
        tomcat.start();
        Commands.serve(command -> connector.getLocalPort());
    }
}

package programs.tomcat;

import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.apache.catalina.Context;
import org.apache.catalina.LifecycleException;
import org.apache.catalina.startup.Tomcat;

/** Embedded Tomcat on loopback. It prints its port, echoes two parameters, and stops when its input ends. */
public final class EchoServer extends HttpServlet {
    private static final long serialVersionUID = 1L;

    @Override
    protected void doGet(HttpServletRequest request, HttpServletResponse response) throws IOException {
        response.getWriter().println(request.getParameter("user") + " " + request.getParameter("x"));
    }

    public static void main(String[] unused) throws IOException, LifecycleException {
        Tomcat tomcat = new Tomcat();
        tomcat.setPort(0);
        tomcat.getConnector().setProperty("address", "127.0.0.1");
        Context context = tomcat.addContext("", null);
        Tomcat.addServlet(context, "echo", new EchoServer()).addMapping("/");
        tomcat.start();
        System.out.println(tomcat.getConnector().getLocalPort());
        System.in.read();
        tomcat.stop();
    }
}

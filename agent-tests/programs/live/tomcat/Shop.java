package programs.live.tomcat;

import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.File;
import java.io.IOException;
import java.util.regex.Pattern;
import org.apache.catalina.Context;
import org.apache.catalina.connector.Connector;
import org.apache.catalina.startup.Tomcat;
import programs.live.Conversation;

/** Tomcat on loopback with one worker, which checks {@code ?code=} against a regex that can backtrack for ever. */
public final class Shop extends HttpServlet {
    private static final long serialVersionUID = 1;
    private static final Pattern VOUCHER = Pattern.compile("(a|aa)+\\1b");

    @Override
    protected void doGet(HttpServletRequest request, HttpServletResponse response) throws IOException {
        boolean valid = VOUCHER.matcher(request.getParameter("code")).matches();
        response.getWriter().print((valid ? "valid" : "invalid") + " by " + Thread.currentThread().getName());
    }

    /** Answers any line with its port. */
    public static void main(String[] arguments) throws Exception {
        Tomcat tomcat = new Tomcat();
        tomcat.setSilent(true);
        tomcat.setBaseDir(new File("tomcat").getAbsolutePath());
        tomcat.setPort(0);
        Connector connector = tomcat.getConnector();
        connector.setProperty("address", "127.0.0.1");
        connector.setProperty("minSpareThreads", "1");
        connector.setProperty("maxThreads", "1");
        Context context = tomcat.addContext("", null);
        Tomcat.addServlet(context, "shop", new Shop()).addMapping("/");
        tomcat.start();
        Conversation.hold(words -> connector.getLocalPort());
        tomcat.stop();
        tomcat.destroy();
    }
}

//! jar: jetty9-server.jar from libjetty9-java
//! jar: jetty9-servlet.jar from libjetty9-java
//! jar: jetty9-security.jar from libjetty9-java
//! jar: jetty9-http.jar from libjetty9-java
//! jar: jetty9-io.jar from libjetty9-java
//! jar: jetty9-util.jar from libjetty9-java
//! jar: servlet-api.jar from libservlet-api-java
//! jar: freemarker.jar from libfreemarker-java
//! other-args: 23 %E5%80%89%E5%BA%AB+%26+%27 14

import static java.nio.charset.StandardCharsets.UTF_8;

import freemarker.template.Configuration;
import freemarker.template.TemplateException;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.URL;
import java.util.*;
import java.util.concurrent.ConcurrentSkipListMap;
import javax.servlet.ServletException;
import javax.servlet.http.*;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.servlet.ServletContextHandler;
import org.eclipse.jetty.servlet.ServletHolder;
import org.eclipse.jetty.util.thread.QueuedThreadPool;

/** A device's settings page: Jetty takes forms and serves a FreeMarker template, to a client on loopback. */
public class WebConsole {
    public static class Zone {
        private final String name;
        private final double target;

        Zone(String name, double target) {
            this.name = name;
            this.target = target;
        }

        public String getName() { return name; }
        public double getTarget() { return target; }
    }

    static class Zones extends HttpServlet {
        private final Map<String, Zone> zones = new ConcurrentSkipListMap<>();
        private final Configuration templates = new Configuration(Configuration.VERSION_2_3_31);

        @Override
        public void init() {
            templates.setClassForTemplateLoading(WebConsole.class, "/");
            templates.setLocale(Locale.US);
            templates.setTemplateUpdateDelayMilliseconds(Long.MAX_VALUE);
        }

        @Override
        protected void doPost(HttpServletRequest request, HttpServletResponse response) {
            String name = request.getParameter("name");
            zones.put(name, new Zone(name, Double.parseDouble(request.getParameter("target"))));
            response.setStatus(HttpServletResponse.SC_NO_CONTENT);
        }

        @Override
        protected void doGet(HttpServletRequest request, HttpServletResponse response) throws IOException, ServletException {
            response.setContentType("text/html; charset=UTF-8");
            try {
                templates.getTemplate("zones.ftlh").process(Map.of("zones", zones.values()), response.getWriter());
            } catch (TemplateException e) {
                throw new ServletException(e);
            }
        }
    }

    public static void main(String[] args) throws Exception {
        if (args.length == 0) args = new String[] {"5", "hall+%3C", "8"};
        Server server = new Server(new QueuedThreadPool(6, 2));
        ServerConnector connector = new ServerConnector(server, 0, 1);
        connector.setHost("127.0.0.1");
        server.addConnector(connector);
        ServletContextHandler context = new ServletContextHandler(server, "/");
        context.addServlet(new ServletHolder(new Zones()), "/zones");
        server.start();
        try {
            browse(new URL("http://127.0.0.1:" + connector.getLocalPort() + "/zones"), new Random(Long.parseLong(args[0])), args[1], Integer.parseInt(args[2]));
        } finally {
            server.stop();
        }
    }

    static void browse(URL page, Random random, String encodedName, int zones) throws IOException {
        long digest = 0;
        String html = "";
        for (int visit = 0; visit < 60; visit++) {
            HttpURLConnection form = (HttpURLConnection) page.openConnection();
            form.setDoOutput(true);
            form.getOutputStream().write(("name=" + encodedName + random.nextInt(zones) + "%3E&target=" + (150 + random.nextInt(100)) / 10.0).getBytes(UTF_8));
            form.getInputStream().close();
            try (InputStream in = page.openStream()) {
                html = new String(in.readAllBytes(), UTF_8);
            }
            digest = digest * 31 + html.hashCode();
        }
        System.out.println(html + digest);
    }
}

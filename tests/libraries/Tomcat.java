//! jar: tomcat10-embed-core.jar from libtomcat10-embed-java
//! jar: tomcat10-annotations-api.jar from libtomcat10-java

import jakarta.servlet.http.*;
import java.io.File;
import java.io.IOException;
import java.net.URL;

public class Tomcat {
    static class Probes extends HttpServlet {
        @Override
        protected void doGet(HttpServletRequest request, HttpServletResponse response) throws IOException {
            request.getSession().setAttribute("unit", request.getParameter("unit"));
            response.setContentType("text/plain; charset=UTF-8");
            response.getWriter().print(request.getPathInfo() + " " + request.getSession().getAttribute("unit"));
        }
    }

    public static void main(String[] args) throws Exception {
        var tomcat = new org.apache.catalina.startup.Tomcat();
        String folder = new File("").getAbsolutePath();
        tomcat.setBaseDir(folder);
        tomcat.setPort(0);
        tomcat.getConnector().setProperty("address", "127.0.0.1");
        var context = tomcat.addContext("", folder);
        tomcat.addServlet("", "probes", new Probes());
        context.addServletMappingDecoded("/probe/*", "probes");
        tomcat.start();
        try (var in = new URL("http://127.0.0.1:" + tomcat.getConnector().getLocalPort() + "/probe/1?unit=%C2%B0C").openStream()) {
            System.out.println(new String(in.readAllBytes(), "UTF-8"));
        } finally {
            tomcat.stop();
            tomcat.destroy();
        }
    }
}

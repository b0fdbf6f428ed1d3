//! jar: jetty9-server.jar from libjetty9-java
//! jar: jetty9-http.jar from libjetty9-java
//! jar: jetty9-io.jar from libjetty9-java
//! jar: jetty9-util.jar from libjetty9-java
//! jar: servlet-api.jar from libservlet-api-java

import java.io.IOException;
import java.net.URL;
import javax.servlet.http.HttpServletRequest;
import javax.servlet.http.HttpServletResponse;
import org.eclipse.jetty.server.*;
import org.eclipse.jetty.server.handler.AbstractHandler;

public class Jetty {
    public static void main(String[] args) throws Exception {
        Server server = new Server();
        ServerConnector connector = new ServerConnector(server, 1, 1);
        connector.setHost("127.0.0.1");
        server.addConnector(connector);
        server.setHandler(new AbstractHandler() {
            @Override
            public void handle(String path, Request base, HttpServletRequest request, HttpServletResponse response) throws IOException {
                response.setContentType("text/plain; charset=UTF-8");
                response.getWriter().print(request.getMethod() + " " + path + " " + request.getParameter("unit"));
                base.setHandled(true);
            }
        });
        server.start();
        try (var in = new URL("http://127.0.0.1:" + connector.getLocalPort() + "/probe/1?unit=%C2%B0C").openStream()) {
            System.out.println(new String(in.readAllBytes(), "UTF-8"));
        } finally {
            server.stop();
        }
    }
}

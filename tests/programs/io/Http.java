import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;

/** The JDK's HTTP client against its server, on loopback, and other URLs. */
public class Http {
    public static void main(String[] args) throws Exception {
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/echo", exchange -> {
            byte[] body = exchange.getRequestBody().readAllBytes();
            exchange.getResponseHeaders().add("X-Query", exchange.getRequestMethod() + exchange.getRequestURI().getQuery());
            exchange.sendResponseHeaders(200, 0);
            exchange.getResponseBody().write(body);
            exchange.close();
        });
        server.createContext("/moved", exchange -> {
            exchange.getResponseHeaders().add("Location", "/echo?again");
            exchange.sendResponseHeaders(302, -1);
            exchange.close();
        });
        server.start();
        URL base = URI.create("http://localhost:" + server.getAddress().getPort()).toURL();

        HttpURLConnection post = (HttpURLConnection) new URL(base, "/echo?a=b%20c").openConnection();
        post.setDoOutput(true);
        post.getOutputStream().write("x".repeat(10_000).getBytes());
        Attempts.print(post.getResponseMessage(), post.getHeaderField("x-query"), read(post.getInputStream()).length());
        Attempts.print(post.getHeaderField("Date").matches("\\w{3}, \\d\\d \\w{3} \\d{4} [\\d:]{8} GMT"));
        Attempts.print(new URL(base, "/moved").openConnection().getHeaderField("X-Query"));
        HttpURLConnection missing = (HttpURLConnection) new URL(base, "/none").openConnection();
        Attempts.print(missing.getResponseCode(), read(missing.getErrorStream()));
        server.stop(0);

        URL file = Files.writeString(Path.of("a page.html"), "<p>").toUri().toURL();
        Attempts.print(read(file.openStream()), file.openConnection().getContentType());
        Attempts.print(new URL("https://localhost/a/../b").getDefaultPort(), new URL("ftp://localhost/").getDefaultPort());
        Attempts.show("protocol", () -> new URL("gopher://localhost"));
    }

    static String read(InputStream in) throws IOException {
        try (in) {
            return new String(in.readAllBytes());
        }
    }
}

import com.sun.net.httpserver.HttpServer;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;

/** The client of java.net.http, on loopback. */
public class WebClient {
    public static void main(String[] args) throws Exception {
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/echo", exchange -> {
            byte[] body = exchange.getRequestBody().readAllBytes();
            exchange.getResponseHeaders().add("X-Method", exchange.getRequestMethod());
            exchange.sendResponseHeaders(200, 0);
            exchange.getResponseBody().write(body);
            exchange.close();
        });
        server.start();
        try {
            URI echo = URI.create("http://127.0.0.1:" + server.getAddress().getPort() + "/echo");
            HttpClient client = HttpClient.newHttpClient();
            HttpRequest put = HttpRequest.newBuilder(echo).PUT(HttpRequest.BodyPublishers.ofString("21 °C\ndry")).build();
            HttpResponse<String> response = client.send(put, BodyHandlers.ofString());
            Attempts.print(response.statusCode(), response.version(), response.headers().allValues("x-method"), response.body());
            Attempts.print(client.sendAsync(put, BodyHandlers.ofLines()).thenApply(HttpResponse::body).join().toList());
            Attempts.print(client.send(HttpRequest.newBuilder(echo.resolve("/none")).build(), BodyHandlers.discarding()).statusCode());
        } finally {
            server.stop(0);
        }
    }
}

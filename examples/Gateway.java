//! vm: -Xmx4m
//! args: /dev/stdin 0 --once
//! stdin: 21500

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.DoubleSummaryStatistics;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/**
 * Reads a temperature every few seconds, and serves its statistics as JSON on loopback.
 *
 * <pre>Gateway /sys/class/thermal/thermal_zone0/temp 8080</pre>
 *
 * With {@code --once} after the port, it asks itself once, prints the answer and stops.
 */
public class Gateway {
    private static final int PERIOD_SECONDS = 5;
    private static final int WORKERS = 4;

    /** A file that holds thousandths of a degree, as Linux's thermal zones do. */
    private final Path sensor;

    private final DoubleSummaryStatistics readings = new DoubleSummaryStatistics();
    private double latest;
    private long failures;

    Gateway(Path sensor) {
        this.sensor = sensor;
    }

    public static void main(String[] args) throws IOException {
        if (args.length < 2) {
            System.err.println("usage: Gateway SENSOR_FILE PORT [--once]");
            System.exit(2);
        }
        Gateway gateway = new Gateway(Path.of(args[0]));
        HttpServer server =
                HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), Integer.parseInt(args[1])), 0);

        gateway.sample();

        ExecutorService workers = Executors.newFixedThreadPool(WORKERS);
        server.setExecutor(workers);
        server.createContext("/", gateway::answer);
        server.start();

        if (args.length > 2 && args[2].equals("--once")) {
            System.out.print(ask(server.getAddress()));
            server.stop(0);
            workers.shutdown();
        } else {
            ScheduledExecutorService clock = Executors.newSingleThreadScheduledExecutor();
            clock.scheduleAtFixedRate(gateway::sample, PERIOD_SECONDS, PERIOD_SECONDS, TimeUnit.SECONDS);
            System.out.println("Serving http://localhost:" + server.getAddress().getPort() + "/");
        }
    }

    private synchronized void sample() {
        try {
            latest = Long.parseLong(Files.readString(sensor).strip()) / 1000.0;
            readings.accept(latest);
        } catch (IOException | NumberFormatException unreadable) {
            failures++;
            System.err.println("Cannot read " + sensor + ": " + unreadable);
        }
    }

    private synchronized String json() {
        String counts = "\"readings\": " + readings.getCount() + ", \"failures\": " + failures;
        if (readings.getCount() == 0) {
            return "{" + counts + "}\n";
        }
        return "{" + counts + ", \"latest\": " + latest + ", \"min\": " + readings.getMin()
                + ", \"mean\": " + readings.getAverage() + ", \"max\": " + readings.getMax() + "}\n";
    }

    private void answer(HttpExchange exchange) throws IOException {
        try (exchange) {
            if (!exchange.getRequestMethod().equals("GET")) {
                exchange.sendResponseHeaders(405, -1);
                return;
            }
            byte[] body = json().getBytes(StandardCharsets.UTF_8);
            exchange.getResponseHeaders().set("Content-Type", "application/json");
            exchange.sendResponseHeaders(200, body.length);
            exchange.getResponseBody().write(body);
        }
    }

    private static String ask(InetSocketAddress server) throws IOException {
        try (Socket socket = new Socket(server.getAddress(), server.getPort());
                InputStream in = socket.getInputStream()) {
            socket.getOutputStream().write("GET / HTTP/1.0\r\n\r\n".getBytes(StandardCharsets.UTF_8));
            String response = new String(in.readAllBytes(), StandardCharsets.UTF_8);
            return response.substring(response.indexOf('{'));
        }
    }
}

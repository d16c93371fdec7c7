import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;

/** Answers with -Dstatus on loopback: {@code Server PORT}, after -Dlate=MILLISECONDS of 503. */
public final class Server {
    private Server() {
    }

    public static void main(String[] args) throws IOException {
        long readyMs = System.currentTimeMillis() + Long.getLong("late", 0);
        int status = Integer.getInteger("status", 200);
        HttpServer server = HttpServer.create(new InetSocketAddress(
                InetAddress.getLoopbackAddress(), Integer.parseInt(args[0])), 64);
        server.createContext("/", exchange -> {
            exchange.sendResponseHeaders(System.currentTimeMillis() < readyMs ? 503 : status, -1);
            exchange.close();
        });
        server.start();
    }
}

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.Scanner;

/**
 * A server on loopback whose costs and faults are set by properties: {@code Known [NAME=]PORT}.
 * It answers /NNN with that status, and prints each request for /echo.
 */
public final class Known {
    static final long ROUNDS = Long.getLong("rounds", 0);
    private static final long STALL_MS = Long.getLong("stall.ms", 0);
    /** Requests from one stall to the next; without it, one comes each second by the clock. */
    private static final long STALL_REQUESTS = Long.getLong("stall.requests", 0);
    private static final long SLEEP_MS = Long.getLong("sleep.ms", 0);
    /** Of CPU time, ten times a second by the clock. */
    private static final long BURN_MS = Long.getLong("burn.ms", 0);
    /** To "hang" or "die" once the file -Dfault.file exists. */
    private static final String FAULT = System.getProperty("fault");
    private static final ByteBuffer KEPT =
            ByteBuffer.allocateDirect(Integer.getInteger("megabytes", 0) << 20);
    private static long requests;
    private static volatile long sink = 1;

    private Known() {
    }

    public static void main(String[] args) throws IOException {
        sleep(Long.getLong("start.ms", 0));
        int port = Integer.parseInt(args[0].replaceAll(".*=", ""));
        HttpServer server =
                HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), port), 0);
        server.createContext("/", Known::handle);
        server.start();
        for (long due = System.nanoTime(); BURN_MS > 0; due += 100_000_000) {
            sleep((due - System.nanoTime()) / 1_000_000);
            ThreadMXBean threads = ManagementFactory.getThreadMXBean();
            long until = threads.getCurrentThreadCpuTime() + BURN_MS * 1_000_000;
            while (threads.getCurrentThreadCpuTime() < until) {
                sink++;
            }
        }
        while (STALL_MS > 0 && STALL_REQUESTS == 0) {
            sleep(1000 - STALL_MS);
            synchronized (KEPT) {
                sleep(STALL_MS);
            }
        }
    }

    private static void handle(HttpExchange exchange) throws IOException {
        synchronized (KEPT) {
            sleep(STALL_REQUESTS > 0 && ++requests % STALL_REQUESTS == 0 ? STALL_MS : SLEEP_MS);
        }
        if (FAULT != null && Files.exists(Paths.get(System.getProperty("fault.file")))) {
            sleep(FAULT.equals("hang") ? Long.MAX_VALUE : 0);
            Runtime.getRuntime().halt(9);
        }
        long value = sink;
        for (long i = ROUNDS; i > 0; i--) {
            value = value * value + i;
        }
        sink = value;
        String path = exchange.getRequestURI().getPath();
        if (path.startsWith("/echo")) {
            Scanner body = new Scanner(exchange.getRequestBody(), "UTF-8").useDelimiter("\\A");
            System.out.println(exchange.getRequestMethod() + " " + path + " "
                    + exchange.getRequestHeaders().get("X-Tenant") + " "
                    + (body.hasNext() ? body.next() : ""));
        }
        boolean names = path.length() == 4 && Character.isDigit(path.charAt(1));
        exchange.sendResponseHeaders(names ? Integer.parseInt(path.substring(1)) : 200, -1);
        exchange.close();
    }

    private static void sleep(long ms) {
        try {
            if (ms > 0) {
                Thread.sleep(ms);
            }
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }
}

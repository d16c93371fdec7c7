package tare.service;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import tare.Generator;
import tare.Parameters;
import tare.Worker;
import tare.Workload;

/** The JDK's HTTP server on loopback, for {@link Load} to call. An operation is one request. */
public final class Service implements Workload {
    private static final int BACKLOG = 1024;
    private static final long PATIENCE_MS = 20;
    private static final long STALL_PERIOD_NS = 1_000_000_000;

    private final BlockingQueue<Runnable> exchanges = new LinkedBlockingQueue<>();
    private final ThreadLocal<Handler> handlers = new ThreadLocal<>();
    private final HttpServer server;
    private final int rounds;
    private final long stallNs;
    private final long originNs = System.nanoTime();

    public Service(Parameters parameters) throws IOException {
        rounds = parameters.rounds("work");
        // A flag can go on one side alone, which a parameter cannot.
        stallNs = (long) (parameters.number("stall") * 1e9)
                + TimeUnit.MILLISECONDS.toNanos(Long.getLong("tare.stall.ms", 0));
        // Otherwise Nagle's algorithm holds each body back for 40 ms.
        System.setProperty("sun.net.httpserver.nodelay", "true");
        int port = parameters.has("port") ? parameters.whole("port") : 0;
        server = HttpServer.create(
                new InetSocketAddress(InetAddress.getLoopbackAddress(), port), BACKLOG);
        server.createContext("/", exchange -> handlers.get().answer(exchange));
        server.setExecutor(exchanges::add);
        server.start();
    }

    @Override
    public Worker newWorker() {
        return new Handler();
    }

    @Override
    public void verify() {
        server.stop(0);
    }

    private final class Handler extends Worker {
        private final Generator generator = new Generator();

        @Override
        protected void step() throws InterruptedException {
            Runnable exchange = exchanges.poll(PATIENCE_MS, TimeUnit.MILLISECONDS);
            if (exchange != null) {
                handlers.set(this);
                exchange.run();
            }
        }

        void answer(HttpExchange exchange) throws IOException {
            sitOutStall();
            long state = generator.advance(rounds);
            operations++;
            byte[] body = ("{\"state\":" + state + ",\"id\":\""
                    + exchange.getRequestURI().getQuery() + "\"}").getBytes(StandardCharsets.UTF_8);
            exchange.getResponseHeaders().add("Content-Type", "application/json");
            exchange.sendResponseHeaders(200, body.length);
            try (OutputStream out = exchange.getResponseBody()) {
                out.write(body);
            }
        }

        /** The load keeps the rate. A server that held itself to it would never catch up. */
        @Override
        protected long pacedAmount() {
            return 0;
        }

        @Override
        protected void verify() {
            generator.verify(operations * rounds);
        }
    }

    private void sitOutStall() {
        while (stallNs > 0) {
            long leftNs = stallNs - (System.nanoTime() - originNs) % STALL_PERIOD_NS;
            if (leftNs <= 0) {
                return;
            }
            LockSupport.parkNanos(leftNs);
        }
    }
}

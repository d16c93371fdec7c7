package tare.events;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.RuntimeMXBean;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** Keeps the JVM visibly busy, for the events that JFR samples or writes on a timer. */
final class Activity {
    /** Longer than the second between two flushes. */
    private static final long BUSY_MILLIS = 1500;
    private static final int PARKED_THREADS = 25;
    private static final int INTERNED_STRINGS = 20_000;

    private static final List<String> INTERNED = new ArrayList<>();
    private static volatile long result;
    private static volatile Object garbage;

    private Activity() {
    }

    static void describe() {
        RuntimeMXBean runtime = ManagementFactory.getRuntimeMXBean();
        Provoke.report("vm_name", runtime.getVmName());
        Provoke.report("vm_version", runtime.getVmVersion());
        Provoke.report("os_version", System.getProperty("os.version"));
        Provoke.report("processors", Runtime.getRuntime().availableProcessors());
    }

    static void parkThreads() {
        for (int i = 0; i < PARKED_THREADS; i++) {
            Provoke.start("tare-parked-" + i, () -> new CountDownLatch(1).await());
        }
    }

    static void intern() {
        for (int i = 0; i < INTERNED_STRINGS; i++) {
            INTERNED.add(Integer.toString(i).intern());
        }
    }

    /** One thread computes and sends, and another waits to read, over loopback. */
    static void work() throws IOException, InterruptedException {
        InetAddress loopback = InetAddress.getLoopbackAddress();
        try (ServerSocket server = new ServerSocket(0, 1, loopback);
                Socket client = new Socket(loopback, server.getLocalPort());
                Socket accepted = server.accept()) {
            Thread reader = Provoke.start("tare-reader", () -> read(accepted));
            long end = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(BUSY_MILLIS);
            while (System.nanoTime() < end) {
                compute();
                client.getOutputStream().write(new byte[1024]);
            }
            client.shutdownOutput();
            reader.join();
        }
    }

    private static void compute() {
        long value = result;
        // A long, since JFR cannot walk the stack in a loop that has no safepoint.
        for (long i = 0; i < 1_000_000; i++) {
            value = value * 6364136223846793005L + (value >>> 29) + 1;
        }
        result = value;
    }

    private static void read(Socket socket) throws IOException {
        byte[] buffer = new byte[1024];
        while (socket.getInputStream().read(buffer) >= 0) {
            continue;
        }
    }

    /** Each exception is an event that holds its message, faster than JFR can write them out. */
    static void flood() throws InterruptedException {
        String padding = String.join("", Collections.nCopies(2000, "x"));
        List<Thread> threads = new ArrayList<>();
        for (int i = 0; i < 8; i++) {
            threads.add(Provoke.start("tare-flood", () -> {
                for (int count = 0; count < 4000; count++) {
                    garbage = new Exception(count + padding);
                }
            }));
        }
        for (Thread thread : threads) {
            thread.join();
        }
    }
}

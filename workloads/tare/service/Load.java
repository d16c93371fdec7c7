package tare.service;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.SplittableRandom;

/**
 * An open-loop load: {@code tare.service.Load PORT RATE FOLDER}. Requests fall due at random, at
 * that mean rate, whether or not earlier ones were answered.
 *
 * <p>The first byte on standard input opens the window, and the end of input closes it. The loop
 * spins on a core of its own, since waking from sleep would add its own tail.
 */
public final class Load {
    private static final int CONNECTIONS = 64;
    // At the asked rate, the server's JIT could take minutes to see enough calls.
    private static final long FLAT_OUT_NS = 3_000_000_000L;
    private static final long LONGEST_DRAIN_NS = 2_000_000_000;

    private final Queue<Connection> free = new ArrayDeque<>(CONNECTIONS);
    private final Queue<Connection> busy = new ArrayDeque<>(CONNECTIONS);
    private final Latencies latencies = new Latencies();
    private final double meanGapNs;
    private SplittableRandom random = new SplittableRandom(1);
    private long nextId;
    private long nextDueNs;
    private long freedNs;
    private long openedNs;
    private long closedNs = Long.MAX_VALUE;
    private volatile boolean opened;
    private volatile boolean closed;

    private Load(int port, double rate) throws IOException {
        meanGapNs = 1e9 / rate;
        for (int i = 0; i < CONNECTIONS; i++) {
            free.add(new Connection(port));
        }
    }

    public static void main(String[] args) throws IOException {
        Load load = new Load(Integer.parseInt(args[0]), Double.parseDouble(args[1]));
        Thread listener = new Thread(load::listen);
        listener.setDaemon(true);
        listener.start();
        load.warmUp();
        load.forgiveArrears();
        new File(args[2], "load-steady").createNewFile();
        load.measure();
        load.drain();
        load.latencies.save(new File(args[2]), (load.closedNs - load.openedNs) / 1e9);
    }

    private void listen() {
        try {
            while (System.in.read() >= 0) {
                opened = true;
            }
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        } finally {
            opened = true;
            closed = true;
        }
    }

    /** Recording here too has all the code compiled before the window. */
    private void warmUp() throws IOException {
        openedNs = System.nanoTime();
        nextDueNs = openedNs;
        while (!opened) {
            if (System.nanoTime() - openedNs < FLAT_OUT_NS) {
                nextDueNs = System.nanoTime();
            }
            turn();
        }
    }

    /** Or the window would open on a queue, and count its requests as its own. */
    private void forgiveArrears() throws IOException {
        nextDueNs = Long.MAX_VALUE;
        while (!busy.isEmpty() && !closed) {
            turn();
        }
    }

    /** Both sides get the same arrivals. */
    private void measure() throws IOException {
        latencies.clear();
        random = new SplittableRandom(1);
        openedNs = System.nanoTime();
        nextDueNs = openedNs;
        while (!closed) {
            turn();
        }
        closedNs = System.nanoTime();
    }

    /** What is still unanswered in the end counts with its wait so far, so nothing is left out. */
    private void drain() throws IOException {
        while ((nextDueNs < closedNs || !busy.isEmpty())
                && System.nanoTime() - closedNs < LONGEST_DRAIN_NS) {
            turn();
        }
        busy.forEach(connection -> record(connection.dueNs()));
        while (nextDueNs < closedNs) {
            latencies.countHeldBack();
            record(takeDueNs());
        }
    }

    private void turn() throws IOException {
        while (nextDueNs < closedNs && nextDueNs <= System.nanoTime() && !free.isEmpty()) {
            if (nextDueNs < freedNs) {
                latencies.countHeldBack();
            }
            busy.add(free.element());
            free.remove().send(nextId++, takeDueNs());
        }
        for (int left = busy.size(); left > 0; left--) {
            Connection connection = busy.remove();
            if (connection.receive()) {
                finish(connection);
            } else {
                busy.add(connection);
            }
        }
    }

    private void finish(Connection connection) {
        record(connection.dueNs());
        if (free.isEmpty()) {
            freedNs = System.nanoTime();
        }
        free.add(connection);
    }

    private long takeDueNs() {
        long dueNs = nextDueNs;
        nextDueNs += (long) (-meanGapNs * Math.log1p(-random.nextDouble()));
        return dueNs;
    }

    private void record(long dueNs) {
        long nowNs = System.nanoTime();
        if (dueNs >= openedNs) {
            latencies.add(nowNs - dueNs, nowNs <= closedNs);
        }
    }
}

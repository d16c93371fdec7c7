package tare;

import java.util.concurrent.locks.LockSupport;

/** Holds one thread to a fixed rate, by sleeping whenever it is a little ahead. */
final class Pacer {
    private static final long SHORTEST_SLEEP_NS = 1_000_000;
    private static final long LONGEST_SLEEP_NS = 100_000_000;
    // Older arrears are forgiven, or a slow start would be repaid inside the timed window.
    private static final long LONGEST_ARREARS_NS = 100_000_000;

    private final double nsPerUnit;
    private long originNs = System.nanoTime();

    Pacer(double unitsPerSecond) {
        nsPerUnit = 1e9 / unitsPerSecond;
    }

    void await(long unitsDone) {
        long aheadNs = aheadNs(unitsDone);
        if (aheadNs < -LONGEST_ARREARS_NS) {
            originNs -= aheadNs + LONGEST_ARREARS_NS;
        }
        while (aheadNs > SHORTEST_SLEEP_NS && Main.running()) {
            LockSupport.parkNanos(Math.min(aheadNs, LONGEST_SLEEP_NS));
            aheadNs = aheadNs(unitsDone);
        }
    }

    private long aheadNs(long unitsDone) {
        return originNs + (long) (unitsDone * nsPerUnit) - System.nanoTime();
    }
}

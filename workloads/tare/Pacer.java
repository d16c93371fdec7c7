package tare;

import java.util.concurrent.locks.LockSupport;

/** Holds one thread to a fixed rate, by sleeping whenever it is a little ahead. */
final class Pacer {
    private static final long SHORTEST_SLEEP_NS = 1_000_000;
    private static final long LONGEST_SLEEP_NS = 100_000_000;
    // Older arrears are forgiven, or a slow start would be repaid inside the timed window.
    private static final long LONGEST_ARREARS_NS = 100_000_000;

    private final double nsPerUnit;
    private final long burstNs;
    private long originNs = System.nanoTime();

    /** With bursts, all the work of each such period is due at its start. */
    Pacer(double unitsPerSecond, double burstSeconds) {
        nsPerUnit = 1e9 / unitsPerSecond;
        burstNs = (long) (burstSeconds * 1e9);
    }

    void await(long unitsDone) {
        long aheadNs = aheadNs(unitsDone);
        if (aheadNs < -LONGEST_ARREARS_NS - burstNs) {
            originNs -= aheadNs + LONGEST_ARREARS_NS + burstNs;
        }
        while (aheadNs > SHORTEST_SLEEP_NS && Main.running()) {
            LockSupport.parkNanos(Math.min(aheadNs, LONGEST_SLEEP_NS));
            aheadNs = aheadNs(unitsDone);
        }
    }

    private long aheadNs(long unitsDone) {
        long dueNs = (long) (unitsDone * nsPerUnit);
        return originNs + dueNs - (burstNs > 0 ? dueNs % burstNs : 0) - System.nanoTime();
    }
}

package tare;

import java.util.concurrent.locks.LockSupport;

/** Leaves most of a worker's core to the JIT, during a warm-up only. */
final class Rest {
    private static final long WORK_NS = 1_000_000;
    private static final long SLEEP_NS = 6_000_000;

    private long wokeNs = System.nanoTime();

    void takeIfDue() {
        if (System.nanoTime() - wokeNs > WORK_NS) {
            LockSupport.parkNanos(SLEEP_NS);
            wokeNs = System.nanoTime();
        }
    }
}

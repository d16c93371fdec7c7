package tare;

import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.ReentrantLock;

/**
 * Threads that take turns at one lock. An operation is one acquisition, and the tally counts those
 * that found the lock held.
 *
 * <p>The lock is held for a fixed amount of work. A hold timed by the clock would absorb whatever a
 * profiler did meanwhile, and hide its cost.
 */
public final class Contention implements Workload {
    // A round is a multiplication and an addition: four cycles, or a nanosecond at 4 GHz.
    private static final double ROUNDS_PER_SECOND = 1e9;

    private final boolean useMonitor;
    private final int holdRounds;
    private final int thinkRounds;
    private final Object monitor = new Object();
    private final ReentrantLock lock = new ReentrantLock();
    private final Generator guarded = new Generator();
    private final AtomicLong acquisitions = new AtomicLong();
    // A monitor cannot be asked whether it is held.
    private volatile boolean monitorHeld;

    public Contention(Parameters parameters) {
        useMonitor = parameters.text("lock").equals("monitor");
        holdRounds = (int) Math.max(1, parameters.number("hold") * ROUNDS_PER_SECOND);
        thinkRounds = (int) (parameters.number("think") * ROUNDS_PER_SECOND);
    }

    @Override
    public Worker newWorker() {
        return new Contender();
    }

    /** One update lost to a race would leave the guarded state wrong. */
    @Override
    public void verify() {
        guarded.verify(acquisitions.get() * holdRounds);
    }

    private final class Contender extends Worker {
        private final Generator own = new Generator();

        @Override
        protected void step() {
            if (useMonitor) {
                holdMonitor();
            } else {
                holdLock();
            }
            own.advance(thinkRounds);
            operations++;
        }

        private void holdMonitor() {
            if (monitorHeld) {
                tally++;
            }
            synchronized (monitor) {
                monitorHeld = true;
                guarded.advance(holdRounds);
                monitorHeld = false;
            }
        }

        private void holdLock() {
            if (!lock.tryLock()) {
                tally++;
                lock.lock();
            }
            try {
                guarded.advance(holdRounds);
            } finally {
                lock.unlock();
            }
        }

        @Override
        protected void verify() {
            own.verify(operations * thinkRounds);
            acquisitions.addAndGet(operations);
        }
    }
}

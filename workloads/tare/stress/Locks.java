package tare.stress;

import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import tare.Generator;
import tare.Parameters;
import tare.Worker;
import tare.Workload;

/** Threads that take turns at one monitor, lock or read-write lock. */
public final class Locks implements Workload {
    private final Parameters parameters;
    private final int holdRounds;
    private final Object monitor = new Object();
    private final Generator guarded = new Generator();
    private final Lock exclusive = new ReentrantLock();
    private final ReadWriteLock shared = new ReentrantReadWriteLock();
    private long writes;
    // A monitor cannot be asked whether it is held.
    private volatile boolean monitorHeld;

    public Locks(Parameters parameters) {
        this.parameters = parameters;
        holdRounds = Contender.holdRounds(parameters);
    }

    @Override
    public Worker newWorker() {
        switch (parameters.text("lock")) {
            case "monitor":
                return new MonitorUser();
            case "read-write":
                return new LockUser(shared.writeLock(), parameters.number("writes"));
            default:
                return new LockUser(exclusive, 1);
        }
    }

    /** One update lost to a race would leave the guarded state wrong. */
    @Override
    public void verify() {
        guarded.verify(writes * holdRounds);
    }

    private void write() {
        writes++;
        guarded.advance(holdRounds);
    }

    private final class MonitorUser extends Contender {
        MonitorUser() {
            super(parameters);
        }

        @Override
        boolean takeTurn() {
            boolean held = monitorHeld;
            long startNs = held ? System.nanoTime() : 0;
            synchronized (monitor) {
                monitorHeld = true;
                if (held) {
                    waitedSince(startNs);
                }
                write();
                monitorHeld = false;
            }
            return true;
        }
    }

    private final class LockUser extends Contender {
        private final Lock writeLock;
        private final double writeShare;
        private final Generator reading = new Generator();
        private double writesDue;
        private long reads;

        LockUser(Lock writeLock, double writeShare) {
            super(parameters);
            this.writeLock = writeLock;
            this.writeShare = writeShare;
        }

        @Override
        boolean takeTurn() {
            writesDue += writeShare;
            Lock lock = writesDue >= 1 ? writeLock : shared.readLock();
            if (!lock.tryLock()) {
                long startNs = System.nanoTime();
                lock.lock();
                waitedSince(startNs);
            }
            try {
                if (lock == writeLock) {
                    writesDue--;
                    write();
                } else {
                    read();
                }
            } finally {
                lock.unlock();
            }
            return true;
        }

        private void read() {
            long before = guarded.state();
            reading.advance(holdRounds);
            reads++;
            expect("the state under a read lock", guarded.state(), before);
        }

        @Override
        protected void verify() {
            super.verify();
            reading.verify(reads * holdRounds);
        }
    }
}

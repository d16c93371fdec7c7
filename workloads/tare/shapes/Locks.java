package tare.shapes;

import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.LockSupport;
import tare.Parameters;
import tare.Worker;
import tare.Workload;

/**
 * Another thread holds a monitor for a set time each time that the worker wants it. Those times are
 * equal, and the worker waits six, three and one times, so that the cost of waking it cancels out.
 */
public final class Locks implements Workload {
    private static final long HOLD_NANOS = 200_000;

    private final Object monitor = new Object();
    private final Semaphore wanted = new Semaphore(0);
    private volatile boolean held;
    private volatile Thread waiter;
    private long holds;
    private long entries;

    public Locks(Parameters parameters) {
        Threads.start(1, "holder", this::hold);
    }

    private Object hold() throws InterruptedException {
        while (true) {
            wanted.acquire();
            synchronized (monitor) {
                holds++;
                held = true;
                LockSupport.unpark(waiter);
                while (waiter.getState() != Thread.State.BLOCKED) {
                    Thread.yield();
                }
                for (long began = System.nanoTime(); System.nanoTime() - began < HOLD_NANOS;) {
                    continue;
                }
                held = false;
            }
        }
    }

    private void contend(int times) {
        for (int i = 0; i < times; i++) {
            wanted.release();
            while (!held) {
                LockSupport.park();
            }
            synchronized (monitor) {
                entries++;
            }
        }
    }

    private void waitLong() {
        contend(6);
    }

    private void waitMedium() {
        contend(3);
    }

    private void waitShort() {
        contend(1);
    }

    @Override
    public Worker newWorker() {
        return new Worker() {
            @Override
            protected void step() {
                waiter = Thread.currentThread();
                waitLong();
                waitMedium();
                waitShort();
                operations++;
            }

            @Override
            protected void verify() {
                expect("the entries", entries, holds);
            }
        };
    }
}

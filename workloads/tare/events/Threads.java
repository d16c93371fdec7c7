package tare.events;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;

/** Threads that start, wait and contend. The times here are those that the scenario expects. */
final class Threads {
    private static final class Blocker {
    }

    private static final class Contended {
    }

    private static final class Awaited {
    }

    private Threads() {
    }

    static void start() throws InterruptedException {
        Thread thread = Provoke.start("tare-brief", () -> { });
        thread.join();
        Provoke.report("thread_id", thread.getId());
    }

    static void sleep() throws InterruptedException {
        Thread.sleep(23);
    }

    static void park() {
        LockSupport.parkNanos(new Blocker(), TimeUnit.MILLISECONDS.toNanos(17));
    }

    static void await() throws InterruptedException {
        Awaited monitor = new Awaited();
        synchronized (monitor) {
            monitor.wait(19);
        }
    }

    static void contend() throws InterruptedException {
        Contended monitor = new Contended();
        CountDownLatch held = new CountDownLatch(1);
        Thread waiter = Thread.currentThread();
        Thread holder = Provoke.start("tare-holder", () -> {
            synchronized (monitor) {
                held.countDown();
                while (waiter.getState() != Thread.State.BLOCKED) {
                    Thread.sleep(1);
                }
                Thread.sleep(30);
            }
        });
        held.await();
        synchronized (monitor) {
            holder.join();
        }
    }

    /** The stack must run out inside the lock's own methods, so they have to be interpreted. */
    static void overflow() {
        try {
            recurse(new ReentrantLock());
        } catch (StackOverflowError expected) {
            Provoke.report("overflow", expected.getMessage());
        }
    }

    private static void recurse(ReentrantLock lock) {
        lock.lock();
        lock.unlock();
        recurse(lock);
    }
}

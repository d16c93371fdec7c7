package tare.shapes;

import java.util.concurrent.Callable;
import tare.Generator;
import tare.Parameters;
import tare.Worker;
import tare.Workload;

/** Four threads sleep, three wait, two are blocked and one runs, for as long as the JVM does. */
public final class Threads implements Workload {
    private static final int ROUNDS = 20_000;

    private final Object held = new Object();
    private final Generator generator = new Generator();

    public Threads(Parameters parameters) throws InterruptedException {
        Thread holder = start(1, "holder", () -> {
            synchronized (held) {
                return sleeping();
            }
        });
        while (holder.getState() != Thread.State.TIMED_WAITING) {
            Thread.sleep(1);
        }
        start(3, "sleeper", Threads::sleeping);
        start(3, "waiter", Threads::waiting);
        start(2, "blocked", this::blocked);
    }

    static Thread start(int count, String name, Callable<?> task) {
        Thread thread = null;
        for (int i = 0; i < count; i++) {
            thread = new Thread(() -> {
                try {
                    task.call();
                } catch (Exception failure) {
                    throw new IllegalStateException(failure);
                }
            }, "tare-" + name);
            thread.setDaemon(true);
            thread.start();
        }
        return thread;
    }

    private static Object sleeping() throws InterruptedException {
        while (true) {
            Thread.sleep(Integer.MAX_VALUE);
        }
    }

    private static Object waiting() throws InterruptedException {
        Object monitor = new Object();
        synchronized (monitor) {
            while (true) {
                monitor.wait();
            }
        }
    }

    private Object blocked() {
        synchronized (held) {
            throw new IllegalStateException("the monitor was released");
        }
    }

    private void running() {
        generator.advance(ROUNDS);
    }

    @Override
    public Worker newWorker() {
        return new Worker() {
            @Override
            protected void step() {
                running();
                operations++;
            }

            @Override
            protected void verify() {
                generator.verify(operations * ROUNDS);
            }
        };
    }
}

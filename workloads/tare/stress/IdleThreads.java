package tare.stress;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import tare.Parameters;
import tare.Worker;
import tare.Workload;

/** One thread computes while many wait, as in a server's pools. The level counts those waiting. */
public final class IdleThreads implements Workload {
    private final Parameters parameters;
    private final List<Thread> threads = new ArrayList<>();
    private final CountDownLatch never = new CountDownLatch(1);

    public IdleThreads(Parameters parameters) throws InterruptedException {
        this.parameters = parameters;
        int depth = parameters.whole("depth");
        for (int i = parameters.whole("threads"); i > 0; i--) {
            Thread thread = new Thread(() -> idle(depth), "tare-worker-idle");
            thread.setDaemon(true);
            thread.start();
            threads.add(thread);
        }
        while (waiting() < threads.size()) {
            Thread.sleep(1);
        }
    }

    private void idle(int framesLeft) {
        try {
            if (framesLeft > 1) {
                idle(framesLeft - 1);
            } else {
                never.await();
            }
        } catch (InterruptedException woken) {
            throw new IllegalStateException("an idle thread was interrupted", woken);
        }
    }

    private long waiting() {
        return threads.stream().filter(thread -> thread.getState() == Thread.State.WAITING).count();
    }

    @Override
    public Worker newWorker() {
        return new Labourer(parameters) {
            {
                level = waiting();
            }

            @Override
            protected void step() {
                labour();
                operations++;
            }
        };
    }

    /** A signal wakes a waiting thread for a moment, so its state would not do here. */
    @Override
    public void verify() {
        Worker.expect("the number of idle threads",
                threads.stream().filter(Thread::isAlive).count(), threads.size());
    }
}

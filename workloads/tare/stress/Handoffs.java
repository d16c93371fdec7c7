package tare.stress;

import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import tare.Generator;
import tare.Parameters;
import tare.Worker;
import tare.Workload;

/** Threads that put into a short queue, and as many that take from it and work on each item. */
public final class Handoffs implements Workload {
    private static final int CAPACITY = 16;
    // So that a thread whose partners have stopped notices.
    private static final long PATIENCE_MS = 100;

    private final Parameters parameters;
    private final BlockingQueue<Integer> queue = new ArrayBlockingQueue<>(CAPACITY);
    private final AtomicLong untaken = new AtomicLong();
    private int workers;

    public Handoffs(Parameters parameters) {
        this.parameters = parameters;
    }

    @Override
    public Worker newWorker() {
        return workers++ % 2 == 0 ? new Producer() : new Consumer();
    }

    @Override
    public void verify() {
        Worker.expect("the number of items left", queue.size(), untaken.get());
    }

    private final class Producer extends Contender {
        private final Integer rounds = holdRounds(parameters);

        Producer() {
            super(parameters);
        }

        @Override
        boolean takeTurn() throws InterruptedException {
            if (queue.offer(rounds)) {
                return true;
            }
            long startNs = System.nanoTime();
            boolean put = queue.offer(rounds, PATIENCE_MS, TimeUnit.MILLISECONDS);
            waitedSince(startNs);
            return put;
        }

        @Override
        protected void verify() {
            super.verify();
            untaken.addAndGet(operations);
        }
    }

    private final class Consumer extends Contender {
        private final Generator generator = new Generator();

        Consumer() {
            super(parameters);
        }

        @Override
        boolean takeTurn() throws InterruptedException {
            Integer rounds = queue.poll();
            if (rounds == null) {
                long startNs = System.nanoTime();
                rounds = queue.poll(PATIENCE_MS, TimeUnit.MILLISECONDS);
                waitedSince(startNs);
            }
            if (rounds != null) {
                generator.advance(rounds);
            }
            return rounds != null;
        }

        @Override
        protected void verify() {
            super.verify();
            generator.verify(operations * holdRounds(parameters));
            untaken.addAndGet(-operations);
        }
    }
}

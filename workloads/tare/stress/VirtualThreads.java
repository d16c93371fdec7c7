package tare.stress;

import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicInteger;
import tare.Generator;
import tare.Parameters;
import tare.Worker;
import tare.Workload;

/**
 * Virtual threads that work, wait and work again, as requests do. An operation is one thread's
 * life, and the level counts those alive.
 */
public final class VirtualThreads implements Workload {
    private static final int LARGEST_BATCH = 50;

    private final ThreadFactory factory;
    private final int threads;
    private final int halfRounds;
    private final AtomicInteger alive = new AtomicInteger();

    /** Reflection lets the same jar load on JDK 8. */
    public VirtualThreads(Parameters parameters) throws ReflectiveOperationException {
        factory = (ThreadFactory) Class.forName("java.lang.Thread$Builder").getMethod("factory")
                .invoke(Thread.class.getMethod("ofVirtual").invoke(null));
        threads = parameters.whole("threads");
        halfRounds = parameters.rounds("work") / 2;
    }

    @Override
    public Worker newWorker() {
        return new Worker() {
            private final Queue<Batch> waiting = new ArrayDeque<>();
            private final long expected = Generator.stateAfter(2L * halfRounds);

            @Override
            protected void step() throws InterruptedException {
                if (alive.get() == threads) {
                    level = threads;
                    operations += waiting.remove().finish(expected);
                }
                waiting.add(new Batch(Math.min(LARGEST_BATCH, threads - alive.get())));
            }
        };
    }

    private final class Batch {
        private final CountDownLatch arrived;
        private final CountDownLatch released = new CountDownLatch(1);
        private final CountDownLatch done;
        private final Generator[] generators;

        Batch(int size) throws InterruptedException {
            arrived = new CountDownLatch(size);
            done = new CountDownLatch(size);
            generators = new Generator[size];
            for (int i = 0; i < size; i++) {
                Generator generator = new Generator();
                generators[i] = generator;
                factory.newThread(() -> live(generator)).start();
            }
            arrived.await();
        }

        private void live(Generator generator) {
            alive.incrementAndGet();
            generator.advance(halfRounds);
            arrived.countDown();
            try {
                released.await();
            } catch (InterruptedException woken) {
                throw new IllegalStateException("a virtual thread was interrupted", woken);
            }
            generator.advance(halfRounds);
            alive.decrementAndGet();
            done.countDown();
        }

        int finish(long expected) throws InterruptedException {
            released.countDown();
            done.await();
            for (Generator generator : generators) {
                Worker.expect("a virtual thread's result", generator.state(), expected);
            }
            return generators.length;
        }
    }
}

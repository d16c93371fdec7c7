package tare.own;

import java.lang.reflect.Constructor;
import java.util.concurrent.Callable;
import tare.Main;
import tare.Parameters;
import tare.Worker;
import tare.Workload;

/** A user's Runnable or Callable, with an instance for each thread. An operation is one call. */
public final class Task implements Workload {
    // Long enough to hide the cost of reading the clock.
    private static final long SHORTEST_STEP_NS = 100_000;

    private final Constructor<?> constructor;

    public Task(Parameters parameters) throws ReflectiveOperationException {
        constructor = Class.forName(parameters.text("class")).getDeclaredConstructor();
        constructor.setAccessible(true);
    }

    @Override
    public Worker newWorker() throws ReflectiveOperationException {
        return new Caller(constructor.newInstance());
    }

    private static final class Caller extends Worker {
        private final Object task;
        private final Callable<?> callable;
        private int batch = 1;
        // Storing each result keeps the JIT from dropping the work behind it.
        private Object lastResult;

        Caller(Object task) {
            this.task = task;
            callable = task instanceof Callable ? (Callable<?>) task : () -> {
                ((Runnable) task).run();
                return null;
            };
        }

        @Override
        protected void step() throws Exception {
            long startNs = System.nanoTime();
            int calls = 0;
            // The volatile read keeps the JIT from lifting the call's work out of the loop.
            for (; calls < batch && Main.running(); calls++) {
                lastResult = callable.call();
            }
            operations += calls;
            long tookNs = System.nanoTime() - startNs;
            if (tookNs < SHORTEST_STEP_NS) {
                batch *= 2;
            } else if (tookNs > 10 * SHORTEST_STEP_NS) {
                batch = (batch + 1) / 2;
            }
        }

        @Override
        protected boolean hasLongSteps() {
            return true;
        }

        @Override
        protected void verify() throws Exception {
            if (task instanceof AutoCloseable) {
                ((AutoCloseable) task).close();
            }
        }
    }
}

package tare.shapes;

import tare.Parameters;
import tare.Worker;
import tare.Workload;

/**
 * Three copies of one chain of arithmetic, whose time follows from their rounds. A profiler that
 * sees a thread only at safepoints loses the first, where the JVM leaves int loops without any.
 */
public final class Cpu implements Workload {
    private static final int ROUNDS_PER_TENTH = 4000;

    // Not constants, which would let the JIT fold several rounds into one.
    private long multiplier = 6364136223846793005L;
    private int rounds = ROUNDS_PER_TENTH;

    public Cpu(Parameters parameters) {
    }

    private long withoutSafepoints(long start) {
        long value = start;
        for (int i = 0; i < 5 * rounds; i++) {
            value = value * multiplier + 1;
        }
        return value;
    }

    private long larger(long start) {
        long value = start;
        for (long i = 0; i < 3L * rounds; i++) {
            value = value * multiplier + 1;
        }
        return value;
    }

    private long smaller(long start) {
        long value = start;
        for (long i = 0; i < 2L * rounds; i++) {
            value = value * multiplier + 1;
        }
        return value;
    }

    @Override
    public Worker newWorker() {
        return new Worker() {
            private long value;

            @Override
            protected void step() {
                value = smaller(larger(withoutSafepoints(value)));
                operations++;
            }

            /** The low byte of such a generator repeats every 256 rounds. */
            @Override
            protected void verify() {
                long expected = 0;
                for (long left = operations * 10 * rounds % 256; left > 0; left--) {
                    expected = expected * multiplier + 1;
                }
                expect("the low byte", value & 0xff, expected & 0xff);
            }
        };
    }
}

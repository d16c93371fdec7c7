package tare.stress;

import tare.Generator;
import tare.Parameters;
import tare.Worker;
import tare.Workload;

/** Does its arithmetic in C, through JNI. An operation is one call. */
public final class NativeCalls implements Workload {
    private static final int BATCH = 16;

    private final int rounds;

    public NativeCalls(Parameters parameters) {
        System.load(parameters.text("library"));
        rounds = Math.max(1, parameters.rounds("work"));
    }

    @Override
    public Worker newWorker() {
        return new Worker() {
            private long state;

            @Override
            protected void step() {
                for (int i = 0; i < BATCH; i++) {
                    state = advance(state, rounds);
                }
                operations += BATCH;
            }

            @Override
            protected void verify() {
                expect("the state", state, Generator.stateAfter(operations * rounds));
            }
        };
    }

    private static native long advance(long state, int rounds);
}

package tare.stress;

import tare.Parameters;
import tare.Worker;
import tare.Workload;

/** Works at the bottom of a deep recursion. An operation is one descent; the level, its frames. */
public final class DeepStacks implements Workload {
    private final Parameters parameters;

    public DeepStacks(Parameters parameters) {
        this.parameters = parameters;
    }

    @Override
    public Worker newWorker() {
        return new Labourer(parameters) {
            private final int depth = parameters.whole("depth");
            private final double workers = parameters.whole("workers");

            @Override
            protected void step() {
                level = descend(depth) / workers;
                operations++;
            }

            private int descend(int framesLeft) {
                if (framesLeft > 1) {
                    return descend(framesLeft - 1) + 1;
                }
                labour();
                return 1;
            }
        };
    }
}

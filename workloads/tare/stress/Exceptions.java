package tare.stress;

import tare.Parameters;
import tare.Worker;
import tare.Workload;

/** Throws through some frames and catches at the top. An operation is one exception. */
public final class Exceptions implements Workload {
    private final Parameters parameters;

    public Exceptions(Parameters parameters) {
        this.parameters = parameters;
    }

    @Override
    public Worker newWorker() {
        return new Labourer(parameters) {
            private final int depth = parameters.whole("depth");
            private final boolean withTraces = parameters.text("traces").equals("on");
            private Refusal last;

            @Override
            protected void step() {
                try {
                    descend(depth);
                } catch (Refusal refusal) {
                    last = refusal;
                }
                expect("the caught exception's number", last.number, operations++);
            }

            private void descend(int framesLeft) throws Refusal {
                if (framesLeft > 1) {
                    descend(framesLeft - 1);
                }
                labour();
                throw new Refusal(operations, withTraces);
            }
        };
    }

    private static final class Refusal extends Exception {
        private static final long serialVersionUID = 1;

        private final long number;

        Refusal(long number, boolean withTrace) {
            super("refused", null, false, withTrace);
            this.number = number;
        }
    }
}

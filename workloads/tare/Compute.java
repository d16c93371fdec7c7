package tare;

/** Integer arithmetic with no allocation and no sharing. An operation is 2,000 rounds. */
public final class Compute implements Workload {
    private static final int ROUNDS = 2000;

    public Compute(Parameters parameters) {
    }

    @Override
    public Worker newWorker() {
        return new Worker() {
            private final Generator generator = new Generator();

            @Override
            protected void step() {
                generator.advance(ROUNDS);
                operations++;
            }

            @Override
            protected void verify() {
                generator.verify(operations * ROUNDS);
            }
        };
    }
}

package tare.stress;

import tare.Generator;
import tare.Parameters;
import tare.Worker;

/** A worker that does the same checked arithmetic in each operation, beside what it stresses. */
abstract class Labourer extends Worker {
    private final Generator generator = new Generator();
    private final int rounds;

    Labourer(Parameters parameters) {
        rounds = parameters.rounds("work");
    }

    final void labour() {
        generator.advance(rounds);
    }

    @Override
    protected void verify() {
        generator.verify(operations * rounds);
    }
}

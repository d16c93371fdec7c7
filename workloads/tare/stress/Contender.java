package tare.stress;

import tare.Generator;
import tare.Parameters;
import tare.Worker;

/**
 * A thread that works alone and then on something shared, in turn. An operation is one turn, and
 * the tally counts those that met another thread.
 *
 * <p>A turn lasts for a fixed amount of work. One timed by the clock would absorb whatever a
 * profiler did meanwhile, and hide its cost.
 */
abstract class Contender extends Worker {
    private final Generator own = new Generator();
    private final int thinkRounds;

    Contender(Parameters parameters) {
        thinkRounds = parameters.rounds("think");
    }

    static int holdRounds(Parameters parameters) {
        return Math.max(1, parameters.rounds("hold"));
    }

    /** False if the turn was given up, because the workload is stopping. */
    abstract boolean takeTurn() throws InterruptedException;

    /** Counts a wait that has just ended. */
    final void waitedSince(long startNs) {
        tally++;
        blockedNs += System.nanoTime() - startNs;
    }

    @Override
    protected final void step() throws InterruptedException {
        if (takeTurn()) {
            own.advance(thinkRounds);
            operations++;
        }
    }

    @Override
    protected void verify() {
        own.verify(operations * thinkRounds);
    }
}

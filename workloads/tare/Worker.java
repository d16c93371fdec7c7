package tare;

/** One thread's share of a workload. */
public abstract class Worker {
    /** Operations done so far. */
    protected long operations;
    /** A second count, which the workload's definition names. */
    protected long tally;
    /** Time spent waiting for other threads. */
    protected long blockedNs;
    /** This thread's part of an amount that the workload holds, which its definition names. */
    protected double level;

    /** Does a little work, under a millisecond unless it has long steps, and counts it. */
    protected abstract void step() throws Exception;

    /** Throws if the output is wrong. Using it also keeps the JIT from dropping the work. */
    protected void verify() throws Exception {
    }

    /** Whether a step may be so long that it matters where in one the window ends. */
    protected boolean hasLongSteps() {
        return false;
    }

    /** The count to which a fixed rate applies. */
    protected long pacedAmount() {
        return operations;
    }

    /** Throws unless the two are equal. */
    public static void expect(String what, long actual, long expected) {
        if (actual != expected) {
            throw new IllegalStateException(what + " is " + actual + ", not " + expected);
        }
    }
}

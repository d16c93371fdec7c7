package tare;

/** One thread's share of a workload. */
public abstract class Worker {
    /** Operations done so far. */
    protected long operations;
    /** A second count, which the workload's definition names. */
    protected long tally;

    /** Does a little work, well under a millisecond of it, and counts it. */
    protected abstract void step() throws Exception;

    /** Throws if the output is wrong. Using it also keeps the JIT from dropping the work. */
    protected void verify() throws Exception {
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

package tare;

/** Does nothing, so that all a profiler adds to its time is the profiler's fixed cost. */
public final class Empty {
    private Empty() {
    }

    public static void main(String[] args) {
    }
}

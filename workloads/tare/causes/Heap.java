package tare.causes;

/** Steps that allocate. Running out of memory ends a step, and is often its purpose. */
final class Heap {
    private static final int GROWTH_ARRAY_BYTES = 16 * 1024;
    private static final int GROWTH_PERIOD_MS = 20;
    private static final int ARRAY_HEADER_BYTES = 16;

    /** Volatile, so that the compiler cannot remove an allocation. */
    private static volatile Object garbage;
    /** A chain, since a growing list would itself need ever larger arrays. */
    private static Object[] kept;

    private Heap() {
    }

    /** Allocates arrays that die at once. */
    static void churn(long totalBytes, int arrayBytes) {
        try {
            for (long done = 0; done < totalBytes; done += arrayBytes) {
                garbage = new byte[arrayBytes - ARRAY_HEADER_BYTES];
            }
        } catch (OutOfMemoryError e) {
            drop();
        }
    }

    /** Allocates arrays that stay alive, until the heap is full and they are all dropped. */
    static void keep(long totalBytes, int arrayBytes) {
        try {
            for (long done = 0; done < totalBytes; done += arrayBytes) {
                kept = new Object[] {kept, new byte[arrayBytes - ARRAY_HEADER_BYTES]};
            }
        } catch (OutOfMemoryError e) {
            drop();
        }
    }

    /** Keeps that much more, spread evenly over the time. */
    static void grow(long totalBytes, long millis) throws InterruptedException {
        long periods = Math.max(1, millis / GROWTH_PERIOD_MS);
        for (long period = 0; period < periods; period++) {
            keep(totalBytes / periods, GROWTH_ARRAY_BYTES);
            Thread.sleep(GROWTH_PERIOD_MS);
        }
    }

    /** Keeps arrays until the JVM counts that much as used, with whatever its GC wastes. */
    static void occupy(long usedBytes) {
        Runtime runtime = Runtime.getRuntime();
        while (runtime.totalMemory() - runtime.freeMemory() < usedBytes) {
            keep(GROWTH_ARRAY_BYTES, GROWTH_ARRAY_BYTES);
            if (kept == null) {
                return;
            }
        }
    }

    static void drop() {
        kept = null;
        garbage = null;
    }
}

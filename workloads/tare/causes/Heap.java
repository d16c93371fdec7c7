package tare.causes;

/** Steps that allocate. Running out of memory ends a step, and is often its purpose. */
final class Heap {
    private static final int GROWTH_ARRAY_BYTES = 16 * 1024;
    private static final int GROWTH_PERIOD_MS = 20;
    private static final int ARRAY_HEADER_BYTES = 16;
    private static final int GARBAGE_PER_KEPT = 8;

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
            recover(e);
        }
    }

    /** Allocates arrays that stay alive, until the heap is full and they are all dropped. */
    static void keep(long totalBytes, int arrayBytes) {
        try {
            for (long done = 0; done < totalBytes; done += arrayBytes) {
                kept = new Object[] {kept, new byte[arrayBytes - ARRAY_HEADER_BYTES]};
            }
        } catch (OutOfMemoryError e) {
            recover(e);
        }
    }

    /** Holds that much, and replaces the oldest arrays, so that each outlives young collections. */
    static void replace(long heldBytes, long totalBytes, int arrayBytes) {
        try {
            Object[] ring = new Object[(int) Math.max(1, heldBytes / arrayBytes)];
            kept = new Object[] {kept, ring};
            for (long made = 0; made < totalBytes / arrayBytes; made++) {
                ring[(int) (made % ring.length)] = new byte[arrayBytes - ARRAY_HEADER_BYTES];
            }
        } catch (OutOfMemoryError e) {
            recover(e);
        }
    }

    /** Keeps a few arrays of many, so that every collection frees something, but less each time. */
    static void creep(long totalBytes, int arrayBytes) {
        try {
            for (long done = 0; done < totalBytes; done += arrayBytes) {
                kept = new Object[] {kept, new byte[arrayBytes - ARRAY_HEADER_BYTES]};
                garbage = new byte[arrayBytes * GARBAGE_PER_KEPT];
            }
        } catch (OutOfMemoryError e) {
            recover(e);
        }
    }

    /** Keeps arrays, and then lets every other one go. */
    static void fragment(long totalBytes, int arrayBytes) {
        keep(totalBytes, arrayBytes);
        for (Object[] link = kept; link != null && link[0] != null; link = (Object[]) link[0]) {
            link[0] = ((Object[]) link[0])[0];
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

    /** The error's message is the JVM's only word on which limit was met. */
    private static void recover(OutOfMemoryError error) {
        drop();
        System.out.println(error);
    }

    static void drop() {
        kept = null;
        garbage = null;
    }
}

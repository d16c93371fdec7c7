package tare.shapes;

import tare.Parameters;
import tare.Worker;
import tare.Workload;

/**
 * Keeps 64 MB for good, holds 96 MB more through one collection, and from then on makes garbage.
 * What is kept, and the garbage, are each half in small arrays and half in large ones.
 */
public final class Heap implements Workload {
    private static final int MB = 1 << 20;
    private static final int HEADER_BYTES = 16;
    private static final int SMALL_BYTES = 128;
    private static final int LARGE_BYTES = 64 << 10;
    private static final int KEPT_BYTES_EACH = 32 * MB;
    private static final int SPIKE_BYTES = 96 * MB;
    /** A profiler looks at the survivors of a collection from a thread of its own. */
    private static final int PEAK_MILLIS = 300;

    /** Static, so that they outlive the main method and are there when a profiler looks at exit. */
    private static byte[][] small;
    private static byte[][] large;
    private static volatile Object garbage;

    public Heap(Parameters parameters) {
    }

    private static void keepSmall(byte[][] arrays) {
        for (int i = 0; i < arrays.length; i++) {
            arrays[i] = new byte[SMALL_BYTES - HEADER_BYTES];
        }
    }

    private static void keepLarge(byte[][] arrays) {
        for (int i = 0; i < arrays.length; i++) {
            arrays[i] = new byte[LARGE_BYTES - HEADER_BYTES];
        }
    }

    private static void spike(byte[][] arrays) {
        for (int i = 0; i < arrays.length; i++) {
            arrays[i] = new byte[LARGE_BYTES - HEADER_BYTES];
        }
    }

    private static void churnSmall(byte[][] arrays) {
        for (int i = 0; i < arrays.length; i++) {
            arrays[i] = new byte[SMALL_BYTES - HEADER_BYTES];
        }
    }

    private static void churnLarge() {
        garbage = new byte[LARGE_BYTES - HEADER_BYTES];
    }

    private static void riseAndFall() throws InterruptedException {
        small = new byte[KEPT_BYTES_EACH / SMALL_BYTES][];
        large = new byte[KEPT_BYTES_EACH / LARGE_BYTES][];
        keepSmall(small);
        keepLarge(large);
        garbage = new byte[SPIKE_BYTES / LARGE_BYTES][];
        spike((byte[][]) garbage);
        System.gc();
        Thread.sleep(PEAK_MILLIS);
        garbage = null;
        System.gc();
    }

    @Override
    public Worker newWorker() {
        return new Worker() {
            @Override
            protected void step() throws InterruptedException {
                if (operations == 0) {
                    riseAndFall();
                }
                byte[][] arrays = new byte[LARGE_BYTES / SMALL_BYTES][];
                churnSmall(arrays);
                garbage = arrays;
                churnLarge();
                tally += 2 * LARGE_BYTES;
                operations++;
            }

            @Override
            protected void verify() {
                expect("a kept array's length", small[small.length - 1].length + large[0].length,
                        SMALL_BYTES + LARGE_BYTES - 2 * HEADER_BYTES);
            }
        };
    }
}

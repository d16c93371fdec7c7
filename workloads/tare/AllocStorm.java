package tare;

import java.util.Arrays;

/**
 * Allocates byte arrays, of which a share survives for a while. An operation is one array, and the
 * tally is the bytes asked for.
 *
 * <p>Survivors go into a fresh chunk, and whole chunks into a ring. Writing each one into an old
 * array instead would start G1's refinement, which takes many seconds to settle.
 *
 * <p>Left empty, the arrays would make it a test of memory bandwidth, which a neighbour can halve.
 */
public final class AllocStorm implements Workload {
    private static final int BATCH = 64;
    private static final int LARGEST_CHUNK = 512;
    private static final int FEWEST_CHUNKS = 16;
    private static final int STEP_BYTES = 256 * 1024;
    private static final long MULTIPLIER = 6364136223846793005L;

    private final int[] sizes;
    private final double survive;
    private final double fill;
    private final int batchLength;
    private final int chunkLength;
    private final int ringLength;

    public AllocStorm(Parameters parameters) {
        sizes = parameters.wholes("sizes");
        survive = parameters.number("survive");
        fill = parameters.number("fill");
        double meanSize = Arrays.stream(sizes).average().getAsDouble();
        // Each survivor also takes a header and a reference.
        double liveBytes = parameters.number("live") / parameters.whole("threads");
        double survivors = liveBytes / (meanSize + 20);
        batchLength = (int) Math.max(1, Math.min(BATCH, STEP_BYTES / meanSize));
        chunkLength = (int) Math.max(1, Math.min(LARGEST_CHUNK, survivors / FEWEST_CHUNKS));
        ringLength = (int) Math.max(1, survivors / chunkLength);
    }

    @Override
    public Worker newWorker() {
        return new Allocator();
    }

    private final class Allocator extends Worker {
        private final byte[][][] ring = new byte[ringLength][][];
        private byte[][] chunk = new byte[chunkLength][];
        private byte[][] lastBatch;
        private int chunkUsed;
        private int ringNext;
        private int sizeNext;
        private double survivorsDue;
        private long stampsRead;
        private long content;

        @Override
        protected void step() {
            byte[][] batch = new byte[batchLength][];
            for (int i = 0; i < batch.length; i++) {
                int size = sizes[sizeNext];
                sizeNext = sizeNext + 1 < sizes.length ? sizeNext + 1 : 0;
                batch[i] = newArray(size);
                tally += size;
            }
            operations += batch.length;
            lastBatch = batch;
            // Rotating the choice keeps the survivors' sizes like everyone's.
            for (survivorsDue += survive * batch.length; survivorsDue >= 1; survivorsDue--) {
                keep(batch[(int) (stampsRead % batch.length)]);
            }
        }

        private byte[] newArray(int size) {
            byte[] array = new byte[size];
            int written = (int) (fill * size);
            long value = content;
            for (int i = 0; i < written; i++) {
                value = value * MULTIPLIER + i;
                array[i] = (byte) value;
            }
            content = value;
            array[0] = stamp(size);
            return array;
        }

        private void keep(byte[] survivor) {
            check(survivor);
            chunk[chunkUsed++] = survivor;
            if (chunkUsed == chunk.length) {
                ring[ringNext] = chunk;
                ringNext = (ringNext + 1) % ring.length;
                chunk = new byte[chunkLength][];
                chunkUsed = 0;
            }
        }

        private void check(byte[] array) {
            expect("an array's stamp", array[0], stamp(array.length));
            stampsRead++;
        }

        @Override
        protected long pacedAmount() {
            return tally;
        }

        @Override
        protected void verify() {
            checkAll(lastBatch);
            for (byte[][] kept : ring) {
                checkAll(kept);
            }
        }

        private void checkAll(byte[][] arrays) {
            for (int i = 0; arrays != null && i < arrays.length; i++) {
                check(arrays[i]);
            }
        }
    }

    private static byte stamp(int size) {
        return (byte) (size | 1);
    }
}

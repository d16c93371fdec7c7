package tare.stress;

import java.util.Arrays;
import tare.Parameters;
import tare.Worker;
import tare.Workload;

/**
 * Allocates byte arrays, of which a share survives for a while. An operation is one array. The
 * tally is the bytes allocated and the level those kept, both with their headers.
 *
 * <p>Left empty, the arrays would make it a test of memory bandwidth, which a neighbour can halve.
 */
public final class AllocStorm implements Workload {
    private static final int BATCH = 64;
    private static final int STEP_BYTES = 256 * 1024;
    private static final long MULTIPLIER = 6364136223846793005L;

    private final int[] sizes;
    private final double survive;
    private final double fill;
    private final int batchLength;
    private final double survivorsEach;
    private final String lifetime;
    private final int humongousSize;
    private final double humongousPerOtherByte;

    public AllocStorm(Parameters parameters) {
        sizes = Sizes.spread(parameters.wholes("sizes"), parameters.text("spread"));
        survive = parameters.number("survive");
        fill = parameters.number("fill");
        lifetime = parameters.text("lifetime");
        double meanBytes = Arrays.stream(sizes).mapToLong(Footprint::ofBytes).average().orElse(0)
                + Footprint.REFERENCE_BYTES;
        batchLength = (int) Math.max(1, Math.min(BATCH, STEP_BYTES / meanBytes));
        survivorsEach = parameters.number("live") / parameters.whole("workers") / meanBytes;
        humongousSize = parameters.whole("humongous_size");
        double share = parameters.number("humongous");
        humongousPerOtherByte = share / (1 - share);
    }

    @Override
    public Worker newWorker() {
        return new Allocator();
    }

    private final class Allocator extends Worker {
        private final Survivors survivors = new Survivors(survivorsEach, lifetime);
        private byte[][] lastBatch = {};
        private byte[] lastHumongous = newArray(1);
        private int sizeNext;
        private double survivorsDue;
        private double humongousBytesDue;
        private long survivorsKept;
        private long content;

        @Override
        protected void step() {
            byte[][] batch = new byte[batchLength][];
            long bytes = Footprint.ofReferences(batch.length);
            for (int i = 0; i < batch.length; i++) {
                int size = sizes[sizeNext];
                sizeNext = sizeNext + 1 < sizes.length ? sizeNext + 1 : 0;
                batch[i] = newArray(size);
                bytes += Footprint.ofBytes(size);
            }
            operations += batch.length;
            lastBatch = batch;
            // Rotating the choice keeps the survivors' sizes like everyone's.
            for (survivorsDue += survive * batch.length; survivorsDue >= 1; survivorsDue--) {
                bytes += survivors.keep(checked(batch[(int) (survivorsKept++ % batch.length)]));
            }
            tally += bytes;
            level = survivors.bytes();
            humongousBytesDue += humongousPerOtherByte * bytes;
            for (; humongousBytesDue >= humongousSize; humongousBytesDue -= humongousSize) {
                // With its header on top, a round size would waste most of a region of G1's.
                lastHumongous = newArray(humongousSize - Footprint.HEADER_BYTES);
                tally += humongousSize;
                operations++;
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

        @Override
        protected long pacedAmount() {
            return tally;
        }

        @Override
        protected void verify() {
            checked(lastHumongous);
            Arrays.stream(lastBatch).forEach(AllocStorm::checked);
            survivors.forEach(AllocStorm::checked);
        }
    }

    private static byte[] checked(byte[] array) {
        Worker.expect("an array's stamp", array[0], stamp(array.length));
        return array;
    }

    private static byte stamp(int size) {
        return (byte) (size | 1);
    }
}

package tare.stress;

import java.util.SplittableRandom;
import java.util.function.Consumer;

/**
 * Keeps a fixed number of arrays alive, dropping old ones as new ones come.
 *
 * <p>They go into a fresh chunk, and whole chunks into a ring. Writing each one into an old array
 * instead would start G1's refinement, which takes many seconds to settle.
 */
final class Survivors {
    private static final int LARGEST_CHUNK = 512;
    private static final int FEWEST_CHUNKS = 32;

    private final boolean dropsOldest;
    private final double skew;
    private final SplittableRandom random = new SplittableRandom(1);
    private final byte[][][] ring;
    private final long[] ringBytes;
    private byte[][] chunk;
    private int chunkUsed;
    private long chunkBytes;
    private long chunksFilled;
    private long bytes;

    Survivors(double count, String lifetime) {
        chunk = new byte[(int) Math.max(1, Math.min(LARGEST_CHUNK, count / FEWEST_CHUNKS))][];
        ring = new byte[(int) Math.max(1, count / chunk.length)][][];
        ringBytes = new long[ring.length];
        dropsOldest = lifetime.equals("fixed");
        // A place that is seldom drawn holds its chunk for long.
        skew = lifetime.equals("heavy-tailed") ? 4 : 1;
    }

    /** Gives the bytes that keeping it allocated. */
    long keep(byte[] survivor) {
        long taken = Footprint.ofBytes(survivor.length) + Footprint.REFERENCE_BYTES;
        bytes += taken;
        chunkBytes += taken;
        chunk[chunkUsed++] = survivor;
        if (chunkUsed < chunk.length) {
            return 0;
        }
        int place = (int) (dropsOldest || chunksFilled < ring.length ? chunksFilled % ring.length
                : Math.pow(random.nextDouble(), skew) * ring.length);
        chunksFilled++;
        bytes -= ringBytes[place];
        ring[place] = chunk;
        ringBytes[place] = chunkBytes;
        chunk = new byte[chunk.length][];
        chunkUsed = 0;
        chunkBytes = 0;
        return Footprint.ofReferences(chunk.length);
    }

    long bytes() {
        return bytes;
    }

    void forEach(Consumer<byte[]> action) {
        for (byte[][] kept : ring) {
            for (int i = 0; kept != null && i < kept.length; i++) {
                action.accept(kept[i]);
            }
        }
    }
}

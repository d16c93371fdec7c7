package tare.stress;

import tare.Parameters;
import tare.Worker;
import tare.Workload;

/**
 * Keeps a fixed amount of data alive, which is the level. An operation reads one array of it.
 * Unless arrays are replaced it makes no garbage, so every collection is one that something else
 * asked for.
 */
public final class LiveSet implements Workload {
    private static final int ARRAY_BYTES = 1024;
    private static final int BATCH = 64;

    private final int arraysEach;
    private final double replace;

    public LiveSet(Parameters parameters) {
        arraysEach = (int) Math.max(1, parameters.number("size") / parameters.whole("workers")
                / (ARRAY_BYTES + Footprint.REFERENCE_BYTES));
        replace = parameters.number("replace");
    }

    @Override
    public Worker newWorker() {
        return new Reader();
    }

    private final class Reader extends Worker {
        private final byte[][] arrays = new byte[arraysEach][];
        private int nextRead;
        private int nextReplaced;
        private double replacementsDue;

        Reader() {
            level = Footprint.ofReferences(arrays.length);
            for (int i = 0; i < arrays.length; i++) {
                level += renew(i);
            }
        }

        private long renew(int index) {
            arrays[index] = new byte[ARRAY_BYTES - Footprint.HEADER_BYTES];
            arrays[index][0] = (byte) index;
            return Footprint.ofBytes(arrays[index].length);
        }

        @Override
        protected void step() {
            for (int i = 0; i < BATCH; i++) {
                expect("an array's stamp", arrays[nextRead][0], (byte) nextRead);
                nextRead = nextRead + 1 < arrays.length ? nextRead + 1 : 0;
            }
            for (replacementsDue += replace * BATCH; replacementsDue >= 1; replacementsDue--) {
                tally += renew(nextReplaced);
                nextReplaced = (nextReplaced + 1) % arrays.length;
            }
            operations += BATCH;
        }
    }
}

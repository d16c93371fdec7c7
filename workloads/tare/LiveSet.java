package tare;

/**
 * Keeps a fixed amount of data alive. An operation reads one array of it. It makes no garbage, so
 * once it is ready, every collection is one that something else asked for.
 */
public final class LiveSet implements Workload {
    private static final int ARRAY_BYTES = 1024;
    private static final int HEADER_AND_REFERENCE_BYTES = 20;
    private static final int BATCH = 64;

    private final byte[][] arrays;

    public LiveSet(Parameters parameters) {
        arrays = new byte[(int) (parameters.number("size") / ARRAY_BYTES)][];
        for (int i = 0; i < arrays.length; i++) {
            arrays[i] = new byte[ARRAY_BYTES - HEADER_AND_REFERENCE_BYTES];
            arrays[i][0] = (byte) i;
        }
    }

    @Override
    public Worker newWorker() {
        return new Worker() {
            private int next;

            @Override
            protected void step() {
                for (int i = 0; i < BATCH; i++) {
                    expect("an array's stamp", arrays[next][0], (byte) next);
                    next = next + 1 < arrays.length ? next + 1 : 0;
                }
                operations += BATCH;
            }
        };
    }
}

package tare;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;

/** Counters in memory shared with tare. The layout is in harness/launch/progress_page.c. */
final class Progress {
    private static final int SLOT_BYTES = 128;

    private final ByteBuffer page;

    Progress(String path) throws IOException {
        try (RandomAccessFile file = new RandomAccessFile(path, "rw")) {
            page = file.getChannel().map(FileChannel.MapMode.READ_WRITE, 0, file.length())
                    .order(ByteOrder.nativeOrder());
        }
    }

    void markReady() {
        page.putLong(0, System.nanoTime());
    }

    /** One worker's counters. */
    final class Slot {
        private final int offset;
        private final Worker worker;
        private final boolean timesSteps;
        private long steppedNs;
        private long operationsBefore;

        Slot(int index, Worker worker) {
            offset = (index + 1) * SLOT_BYTES;
            this.worker = worker;
            timesSteps = worker.hasLongSteps();
        }

        void begin() {
            steppedNs = System.nanoTime();
        }

        boolean isToldToRest() {
            return page.getLong(Long.BYTES) != 0;
        }

        void publish() {
            if (timesSteps) {
                publishStep();
            }
            page.putLong(offset, worker.operations);
            page.putLong(offset + Long.BYTES, worker.tally);
            page.putLong(offset + 2 * Long.BYTES, worker.blockedNs);
            page.putDouble(offset + 3 * Long.BYTES, worker.level);
        }

        private void publishStep() {
            long nowNs = System.nanoTime();
            page.putLong(offset + 4 * Long.BYTES, nowNs);
            page.putLong(offset + 5 * Long.BYTES, nowNs - steppedNs);
            page.putLong(offset + 6 * Long.BYTES, worker.operations - operationsBefore);
            steppedNs = nowNs;
            operationsBefore = worker.operations;
        }
    }
}

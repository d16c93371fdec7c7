package tare;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;

/** Counters in memory shared with tare. The layout is in harness/measure/progress_page.c. */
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

    void publish(int slot, long operations, long tally) {
        int offset = (slot + 1) * SLOT_BYTES;
        page.putLong(offset, operations);
        page.putLong(offset + Long.BYTES, tally);
    }
}

package tare.bugs;

import java.nio.ByteBuffer;
import java.util.Random;
import java.util.concurrent.CountDownLatch;
import java.util.zip.Deflater;

/** {@code Compressors heap|direct THREADS}: those threads compress while the main one allocates. */
public final class Compressors {
    private static final int BLOCK_BYTES = 400 << 10;
    private static final int GARBAGE_ARRAYS = 150_000;

    private static volatile Object garbage;

    private Compressors() {
    }

    public static void main(String[] arguments) throws InterruptedException {
        boolean direct = arguments[0].equals("direct");
        CountDownLatch working = new CountDownLatch(Integer.parseInt(arguments[1]));
        for (long left = working.getCount(); left > 0; left--) {
            Thread thread = new Thread(() -> compressForever(direct, working));
            thread.setDaemon(true);
            thread.start();
        }
        working.await();
        long longestNanos = 0;
        for (int i = 0; i < GARBAGE_ARRAYS; i++) {
            long began = System.nanoTime();
            garbage = new byte[1024];
            longestNanos = Math.max(longestNanos, System.nanoTime() - began);
        }
        System.out.println("longest wait for an allocation: " + longestNanos / 1_000_000 + " ms");
    }

    private static ByteBuffer allocate(boolean direct, int bytes) {
        return direct ? ByteBuffer.allocateDirect(bytes) : ByteBuffer.allocate(bytes);
    }

    private static void compressForever(boolean direct, CountDownLatch working) {
        ByteBuffer input = allocate(direct, BLOCK_BYTES);
        ByteBuffer output = allocate(direct, 2 * BLOCK_BYTES);
        for (Random random = new Random(1); input.hasRemaining();) {
            input.put((byte) random.nextInt(16));
        }
        try {
            for (Deflater deflater = new Deflater(); true; deflater.reset()) {
                // By reflection, because this jar is built for JDK 8, which lacks these methods.
                Deflater.class.getMethod("setInput", ByteBuffer.class)
                        .invoke(deflater, input.clear());
                deflater.finish();
                Deflater.class.getMethod("deflate", ByteBuffer.class)
                        .invoke(deflater, output.clear());
                working.countDown();
            }
        } catch (ReflectiveOperationException failure) {
            failure.printStackTrace();
            System.exit(1);
        }
    }
}

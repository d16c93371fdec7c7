import java.lang.management.ManagementFactory;
import java.nio.file.Paths;
import java.util.concurrent.atomic.AtomicLong;
import jdk.jfr.Configuration;
import jdk.jfr.Recording;

/** Does a known amount of work, and prints that amount as the JVM itself counted it. */
public final class Totals {
    private static volatile Object sink;

    private Totals() {
    }

    private static long spin(long nanoseconds) {
        long used = 0;
        while (used < nanoseconds) {
            long state = used;
            for (int i = 0; i < 200_000; i++) {
                state = state * 31 + (state >>> 7);
            }
            sink = state;
            used = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
        }
        return used;
    }

    private static long burn(int threadCount, long milliseconds) throws InterruptedException {
        AtomicLong used = new AtomicLong();
        Thread[] threads = new Thread[threadCount];
        for (int i = 0; i < threadCount; i++) {
            threads[i] = new Thread(() -> used.addAndGet(spin(milliseconds * 1_000_000)));
            threads[i].start();
        }
        for (Thread thread : threads) {
            thread.join();
        }
        return used.get();
    }

    private static long keep(int count, int bytes) {
        byte[][] arrays = new byte[count][];
        for (int i = 0; i < count; i++) {
            arrays[i] = new byte[bytes];
        }
        sink = arrays;
        return (long) count * (bytes + 16);
    }

    private static long allocate(int count, int bytes) {
        for (int i = 0; i < count; i++) {
            sink = new byte[bytes];
        }
        return (long) count * (bytes + 16);
    }

    private static long recordLate(int count, int bytes) throws Exception {
        allocate(5 * count, bytes);
        try (Recording recording = new Recording(Configuration.getConfiguration("profile"))) {
            recording.start();
            long allocated = allocate(count, bytes);
            Thread.sleep(500);
            recording.dump(Paths.get("late.jfr"));
            return allocated;
        }
    }

    /** Takes "burn THREADS MILLISECONDS", or keep, allocate or late with "ARRAYS BYTES". */
    public static void main(String[] arguments) throws Exception {
        String work = arguments[0];
        int count = Integer.parseInt(arguments[1]);
        int each = Integer.parseInt(arguments[2]);
        System.out.println(work.equals("burn") ? burn(count, each)
            : work.equals("keep") ? keep(count, each)
            : work.equals("late") ? recordLate(count, each) : allocate(count, each));
    }
}

import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;

/** Gives a GC something to log. The fixtures beside this file are logs of such work. */
public final class Garbage {
    private static volatile Object sink;

    private Garbage() {
    }

    public static void main(String[] args) throws InterruptedException {
        if (args[0].equals("steady")) {
            steady();
        } else {
            varied();
        }
    }

    /** Prints the bytes that the JVM counted between the first and the last collection. */
    @SuppressWarnings("deprecation") // JDK 8 has no threadId
    private static void steady() {
        com.sun.management.ThreadMXBean threads =
            (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
        long thread = Thread.currentThread().getId();
        threads.getThreadAllocatedBytes(thread);
        System.gc();
        long before = threads.getThreadAllocatedBytes(thread);
        churn(1_000_000, 1024);
        long after = threads.getThreadAllocatedBytes(thread);
        System.gc();
        System.out.println(after - before);
    }

    private static void varied() throws InterruptedException {
        churn(150_000, 1024);
        System.gc();
        churn(30, 4 << 20);
        try {
            List<byte[]> kept = new ArrayList<>();
            while (true) {
                kept.add(new byte[16384]);
            }
        } catch (OutOfMemoryError expected) {
            System.out.println("the heap was full");
        }
        churn(50_000, 1024);
        System.gc();
        // JFR misses a cycle that is still running at exit.
        Thread.sleep(200);
    }

    private static void churn(int count, int bytes) {
        for (int i = 0; i < count; i++) {
            sink = new byte[bytes];
        }
    }
}

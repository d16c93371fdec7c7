import java.io.InputStream;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.function.IntUnaryOperator;

/**
 * {@code Churn SECONDS}: keeps starting threads that define a class, run it, allocate and contend.
 * Ten times, it prints its resident kilobytes and the classes that it has loaded.
 */
public final class Churn {
    private static final Object MONITOR = new Object();
    private static final int THREADS = 6;
    private static volatile Object garbage;

    private Churn() {
    }

    /** Each loader has a copy of its own, which is unloaded with it. */
    public static final class Copy implements IntUnaryOperator {
        @Override
        public int applyAsInt(int depth) {
            return depth == 0 ? Integer.toString(hashCode()).length() : applyAsInt(depth - 1) + 1;
        }
    }

    private static final class Loader extends ClassLoader {
        IntUnaryOperator define(byte[] code) throws ReflectiveOperationException {
            return (IntUnaryOperator) defineClass(null, code, 0, code.length).getConstructor()
                    .newInstance();
        }
    }

    private static void work(byte[] code) {
        try {
            IntUnaryOperator copy = new Loader().define(code);
            for (int i = 0; i < 2000; i++) {
                garbage = new byte[copy.applyAsInt(i % 40)];
                synchronized (MONITOR) {
                    garbage = new Object();
                    if (i % 500 == 0) {
                        Thread.yield();
                    }
                }
            }
        } catch (ReflectiveOperationException failure) {
            failure.printStackTrace();
            System.exit(1);
        }
    }

    public static void main(String[] arguments) throws Exception {
        byte[] buffer = new byte[1 << 16];
        byte[] code;
        try (InputStream in = Churn.class.getResourceAsStream("Churn$Copy.class")) {
            code = java.util.Arrays.copyOf(buffer, in.read(buffer));
        }
        for (int tenth = 0; tenth < 10; tenth++) {
            long end = System.nanoTime() + Long.parseLong(arguments[0]) * 100_000_000L;
            for (int round = 1; System.nanoTime() < end; round++) {
                Thread[] threads = new Thread[THREADS];
                for (int i = 0; i < THREADS; i++) {
                    threads[i] = new Thread(() -> work(code));
                    threads[i].start();
                }
                for (Thread thread : threads) {
                    thread.join();
                }
                if (round % 50 == 0) {
                    System.gc();
                }
            }
            String pages = Files.readAllLines(Paths.get("/proc/self/statm")).get(0).split(" ")[1];
            System.out.println(Long.parseLong(pages) * 4 + " "
                    + ManagementFactory.getClassLoadingMXBean().getTotalLoadedClassCount());
        }
    }
}

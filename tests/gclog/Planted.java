import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/** A paced program with one planted GC problem, for a heap of 128 MB. Usage: PROBLEM STEPS */
public final class Planted {
    private static final int MB = 1 << 20;
    private static final int ROW_BYTES = 1000;
    private static final List<byte[]> LEAKED = new ArrayList<>();
    private static final ArrayDeque<byte[]> CACHE = new ArrayDeque<>();
    private static volatile Object sink;

    private Planted() { }

    private static void cache(int rows, int megabytes) {
        for (int i = 0; i < rows; i++) {
            CACHE.add(new byte[ROW_BYTES]);
            if (CACHE.size() > megabytes * (MB / ROW_BYTES)) {
                CACHE.poll();
            }
        }
    }

    private static void leak(int rows) {
        for (int i = 0; i < rows; i++) {
            LEAKED.add(new byte[ROW_BYTES]);
        }
    }

    /** Once compiled without strip mining, its loops have no safepoint. */
    private static long spin(int rounds) {
        long sum = 1;
        for (int i = 0; i < rounds; i++) {
            sum = sum * 31 + i / (sum | 1);
        }
        return sum;
    }

    private static void startSpinning() {
        Thread thread = new Thread(() -> {
            for (int i = 0; ; i++) {
                sink = spin(i < 20_000 ? 1000 : 150_000_000);
            }
        });
        thread.setDaemon(true);
        thread.start();
    }

    private static void step(String problem, int step, int steps) {
        switch (problem) {
            case "healthy":
                cache(step < 100 ? 100 : 2, 10);
                break;
            case "leak":
                leak(100_000 / steps);
                cache(40, 8);
                break;
            case "full":
                cache(step < 100 ? 1000 : 100, 104);
                break;
            case "exhaust":
                leak(200_000 / steps);
                break;
            case "humongous":
                sink = new byte[step % 4 == 0 ? 6 * MB : 1];
                break;
            case "explicit":
                cache(100, 30);
                if (step % (steps / 10) == 1) {
                    System.gc();
                }
                break;
            default:
                break;
        }
    }

    public static void main(String[] args) {
        int steps = Integer.parseInt(args[1]);
        if (args[0].equals("safepoint")) {
            startSpinning();
        }
        for (int step = 0; step < steps; step++) {
            for (int i = 0; i < 300; i++) {
                sink = new byte[ROW_BYTES];
            }
            step(args[0], step, steps);
            LockSupport.parkNanos(2_000_000);
        }
    }
}

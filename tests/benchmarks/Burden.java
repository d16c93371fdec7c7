package tare;

import java.lang.instrument.Instrumentation;
import java.util.concurrent.locks.LockSupport;

/** An agent whose cost lies in what a duet shares. Its option is cache, garbage or idle. */
public final class Burden {
    private static final long[] SWEPT = new long[8 << 20];
    private static final int LONGS_IN_A_LINE = 8;
    private static final int LINES_IN_A_SWEEP = 1 << 16;
    private static volatile byte[] dropped;
    private static int position;

    private Burden() {
    }

    public static void premain(String kind, Instrumentation unused) {
        Thread thread = new Thread(() -> {
            while (true) {
                LockSupport.parkNanos(10_000_000);
                if ("cache".equals(kind)) {
                    sweep();
                } else if ("garbage".equals(kind)) {
                    litter();
                }
            }
        });
        thread.setDaemon(true);
        thread.start();
    }

    /** Dirties the next 4 MB of 64. */
    private static void sweep() {
        for (int line = 0; line < LINES_IN_A_SWEEP; line++) {
            SWEPT[position]++;
            position = (position + LONGS_IN_A_LINE) % SWEPT.length;
        }
    }

    /** Allocates 2 MB. */
    private static void litter() {
        for (int i = 0; i < 2048; i++) {
            dropped = new byte[1024];
        }
    }
}

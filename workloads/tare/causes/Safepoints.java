package tare.causes;

import java.util.Arrays;
import java.util.function.IntUnaryOperator;

/** Steps in which one thread is slow to stop, while another keeps asking for a safepoint. */
final class Safepoints {
    /** Enough for the optimising compiler, since interpreted code stops at once. */
    private static final int WARMUP_CALLS = 20_000;
    private static final int REQUEST_PERIOD_MS = 50;
    private static final int TEXT_LENGTH = 1 << 23;
    private static final int WORD_LENGTH = 1 << 13;

    /** Volatile, so that the compiler cannot remove the work. */
    private static volatile int sink;

    private Safepoints() {
    }

    /** Unless the GC's defaults say otherwise, a loop over an int has no poll. */
    static void countedLoop(long millis) throws InterruptedException {
        holdUp(Safepoints::mix, Integer.MAX_VALUE / 2, millis);
    }

    /** String.indexOf is one stretch of machine code under any GC, here on its worst input. */
    static void searchText(long millis) throws InterruptedException {
        String text = letters(TEXT_LENGTH);
        String word = letters(WORD_LENGTH) + 'b';
        holdUp(length -> text.indexOf(word, TEXT_LENGTH - WORD_LENGTH - length),
                TEXT_LENGTH - WORD_LENGTH, millis);
    }

    private static int mix(int rounds) {
        int value = sink;
        for (int i = 0; i < rounds; i++) {
            value = (value ^ i) * 1_000_003 % 1_000_000_007;
        }
        return value;
    }

    private static String letters(int length) {
        char[] letters = new char[length];
        Arrays.fill(letters, 'a');
        return new String(letters);
    }

    /** Doubles the work until one call takes that long, so that a fast CPU is held up too. */
    private static void holdUp(IntUnaryOperator work, int most, long millis)
            throws InterruptedException {
        for (int call = 0; call < WARMUP_CALLS; call++) {
            sink = work.applyAsInt(8);
        }
        Thread slow = new Thread(() -> {
            for (int size = 1024; size <= most; size *= 2) {
                long began = System.nanoTime();
                sink = work.applyAsInt(size);
                if (System.nanoTime() - began > millis * 1_000_000) {
                    return;
                }
            }
        }, "slow to stop");
        slow.start();
        while (slow.isAlive()) {
            // A concurrent GC would often wait in a handshake, which stops no other thread.
            Thread.getAllStackTraces();
            slow.join(REQUEST_PERIOD_MS);
        }
    }
}

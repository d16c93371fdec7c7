package tare;

/**
 * Arithmetic that takes a known number of steps and can be checked in a few: a linear congruential
 * generator, whose state after any number of rounds follows by repeated squaring.
 */
public final class Generator {
    // Knuth's MMIX constants.
    private static final long MULTIPLIER = 6364136223846793005L;
    private static final long INCREMENT = 1442695040888963407L;

    // Not constants, which would let the JIT fold several rounds into one.
    private long multiplier = MULTIPLIER;
    private long increment = INCREMENT;
    private long state;

    public long advance(int rounds) {
        long value = state;
        for (int i = 0; i < rounds; i++) {
            value = value * multiplier + increment;
        }
        state = value;
        return value;
    }

    public void verify(long rounds) {
        Worker.expect("the state after " + rounds + " rounds", state, stateAfter(rounds));
    }

    public long state() {
        return state;
    }

    public void restore(long earlierState) {
        state = earlierState;
    }

    public static long stateAfter(long rounds) {
        long expected = 0;
        long times = MULTIPLIER;
        long plus = INCREMENT;
        for (long left = rounds; left > 0; left >>= 1) {
            if ((left & 1) != 0) {
                expected = expected * times + plus;
            }
            plus *= times + 1;
            times *= times;
        }
        return expected;
    }
}

/** A command whose time is nearly all in one chain of arithmetic, and so follows ROUNDS. */
public final class Labour {
    private static final int ROUNDS = 10000;
    private static final int STEPS = 60000;

    private Labour() {
    }

    private static long round(long seed) {
        long state = seed;
        for (int i = 0; i < STEPS; i++) {
            state = (state ^ state >>> 29) * 0x9E3779B97F4A7C15L + i;
        }
        return state;
    }

    public static void main(String[] arguments) {
        long state = 1;
        for (int i = Integer.getInteger("rounds", ROUNDS); i > 0; i--) {
            state = round(state);
        }
        System.out.println(state);
    }
}

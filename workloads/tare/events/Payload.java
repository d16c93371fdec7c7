package tare.events;

import java.util.function.IntUnaryOperator;

/** A class to define again and again, with enough code to be worth compiling. */
public final class Payload implements IntUnaryOperator {
    @Override
    public int applyAsInt(int seed) {
        int value = seed;
        for (int i = 0; i < 8; i++) {
            value = mix(value) ^ Integer.toString(value).length() ^ Integer.bitCount(value);
        }
        return value;
    }

    private static int mix(int value) {
        return value * 31 + 7;
    }
}

package tare;

import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;

/** Holds a false plateau under JDK 17's G1, until refinement has adapted to its dirty cards. */
public final class Overwrites implements Runnable {
    private static final int ENTRIES = 200_000;

    private final Map<Integer, byte[]> map = new HashMap<>();

    public Overwrites() {
        for (int key = 0; key < ENTRIES; key++) {
            map.put(key, new byte[64]);
        }
    }

    @Override
    public void run() {
        map.put(ThreadLocalRandom.current().nextInt(ENTRIES), new byte[64]);
    }
}

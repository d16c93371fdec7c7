import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.locks.LockSupport;

/**
 * Services that answer a request each millisecond, for tare replay to imitate.
 * Usage: Patient leak|bursts|sessions SECONDS
 */
public class Patient {
    static final Random RANDOM = new Random(1);
    static final Map<String, Object> LISTENERS = new HashMap<>();
    static final Map<Integer, Map<String, String>> SESSIONS = new HashMap<>();
    static final List<Object> BATCH = new ArrayList<>();
    static volatile Object answer;

    static Map<String, String> document(int fields) {
        Map<String, String> document = new TreeMap<>();
        for (int i = 0; i < fields; i++) {
            document.put("field-" + i, Long.toHexString(RANDOM.nextLong()));
        }
        return document;
    }

    static void leak(int request) {
        answer = document(400).toString();
        LISTENERS.put("listener-" + request, document(100));
    }

    /** Every other second it gathers a batch, at several times its usual rate. */
    static void bursts(int request) {
        answer = document(200).toString();
        if (request % 2000 < 600) {
            BATCH.add(document(600));
            answer = new double[40_000];
        } else {
            BATCH.clear();
        }
    }

    /** Sessions end at random, and change while they last. */
    static void sessions(int request) {
        for (int i = SESSIONS.size(); i < 20_000; i++) {
            SESSIONS.put(i, document(30));
        }
        answer = document(500).toString();
        for (int i = 0; i < 4; i++) {
            SESSIONS.put(RANDOM.nextInt(20_000), document(30));
        }
        for (int i = 0; i < 20; i++) {
            SESSIONS.get(RANDOM.nextInt(20_000)).put("field-" + i, "seen at " + request);
        }
    }

    public static void main(String[] args) {
        long start = System.nanoTime();
        for (int request = 0; request < 1000 * Integer.parseInt(args[1]); request++) {
            switch (args[0]) {
                case "leak" -> leak(request);
                case "bursts" -> bursts(request);
                default -> sessions(request);
            }
            LockSupport.parkNanos(start + request * 1_000_000L - System.nanoTime());
        }
    }
}

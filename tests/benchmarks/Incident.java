import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.locks.LockSupport;

/**
 * A service with a GC problem: a cache that nearly fills 512 MB, and export buffers of 3 to 6 MB.
 * Usage: Incident SECONDS [full], where "full" spares the 25 s that the cache takes to fill.
 */
public class Incident {
    record Row(long id, String name, long[] columns) { }

    static final Map<Long, List<Row>> CACHE = new LinkedHashMap<>();
    static final ArrayDeque<byte[]> EXPORTS = new ArrayDeque<>();
    static volatile Object answer;

    static List<Row> query(long id, int count) {
        List<Row> rows = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            rows.add(new Row(id, "row-" + id + "-" + i, new long[6]));
        }
        return rows;
    }

    public static void main(String[] args) {
        for (long id = -24_500; args.length > 1 && id < 0; id++) {
            CACHE.put(id, query(id, 100));
        }
        long start = System.nanoTime(), end = start + Long.parseLong(args[0]) * 1_000_000_000L;
        Random random = new Random(1);
        for (long id = 0; System.nanoTime() < end; id++) {
            answer = query(id, 500);
            CACHE.put(id, query(id, 100));
            CACHE.remove(id - 24_500);
            if (id % 50 == 0) {
                EXPORTS.add(new byte[(3 << 20) + random.nextInt(3 << 20)]);
            }
            if (EXPORTS.size() > 6) {
                EXPORTS.poll();
            }
            LockSupport.parkNanos(start + id * 1_000_000 - System.nanoTime());
        }
    }
}

package tare.replay;

import com.sun.management.OperatingSystemMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.locks.LockSupport;

/**
 * Allocates, keeps and drops objects on a schedule: {@code tare.replay.Replay FILE}.
 *
 * <p>Each line of the file is KEY=NUMBER pairs. The first describes the objects and the start, and
 * each later one a phase. The work is the same whatever the GC does: after a pause it catches up.
 */
public final class Replay {
    private static final long STEP_NS = 2_000_000;
    /** A real program cannot make up for a pause in no time either. */
    private static final int MOST_HASTE = 3;
    private static final double OVERTIME = 1.1;
    private static final long SPARE_NS = 500_000_000;
    private static final long LONGEST_WARM_UP_NS = 1_000_000_000;
    private static final int GARBAGE_BYTES = 752;
    private static final int GARBAGE_SLOTS = 60;
    private static final int HEADERS_BYTES = 32;

    private static volatile Object garbage;
    private static double doneSeconds;

    private final Map<String, Double> shape;
    private final Random random = new Random(1);
    private final ArrayDeque<Object> arrays = new ArrayDeque<>();
    private final ArrayDeque<Double> arrayRooms = new ArrayDeque<>();
    private final Classes keptClasses = new Classes();
    private final Pool old;
    private final Pool aging;
    private final Pool recent;
    private double oldBytes;
    private double arrayBytes;
    private int nextArrayLength;
    private double owedGarbage;
    private double owedArrays;
    private double owedClasses;
    private double owedPassingClasses;
    private double owedWrites;
    private double owedCollections = 0.5;

    private Replay(Map<String, Double> shape) {
        this.shape = shape;
        old = newPool(shape.get("tangled"));
        aging = newPool(0);
        recent = newPool(0);
        nextArrayLength = drawArrayLength();
    }

    public static void main(String[] args) throws IOException {
        List<Map<String, Double>> lines = read(args[0]);
        OperatingSystemMXBean system =
                (OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();
        long fromMs = System.currentTimeMillis();
        long cpuNs = system.getProcessCpuTime();
        String end = "ended";
        Replay replay = new Replay(lines.remove(0));
        double seconds = 0;
        for (Map<String, Double> phase : lines) {
            seconds += phase.get("seconds");
        }
        try {
            replay.prepare();
            fromMs = System.currentTimeMillis();
            cpuNs = system.getProcessCpuTime();
            replay.play(lines, (long) (seconds * OVERTIME * 1e9) + SPARE_NS);
        } catch (OutOfMemoryError e) {
            replay = null;
            end = "ran out of memory";
        }
        long toMs = System.currentTimeMillis();
        System.out.println("The replay " + end + ": from_ms=" + fromMs + " to_ms=" + toMs
                + " cpu_ms=" + (system.getProcessCpuTime() - cpuNs) / 1_000_000
                + " done_percent=" + Math.round(100 * doneSeconds / seconds));
    }

    private static List<Map<String, Double>> read(String path) throws IOException {
        List<Map<String, Double>> lines = new ArrayList<>();
        for (String line : Files.readAllLines(Paths.get(path))) {
            Map<String, Double> values = new HashMap<>();
            for (String pair : line.split(" ")) {
                String[] parts = pair.split("=");
                values.put(parts[0].intern(), Double.valueOf(parts[1]));
            }
            lines.add(values);
        }
        return lines;
    }

    private Pool newPool(double tangledShare) {
        return new Pool(shape.get("most_bytes"), shape.get("object_bytes").intValue(),
                shape.get("reference_bytes").intValue(), shape.get("chained") > 0, tangledShare);
    }

    /** Brings the heap, and what the GC has learnt, to where a running program would have them. */
    private void prepare() throws IOException {
        if (shape.get("warm") == 0) {
            return;
        }
        keptClasses.load(shape.get("class_bytes"));
        oldBytes = shape.get("old_bytes");
        old.add(oldBytes, oldBytes, false);
        long heapBytes = Runtime.getRuntime().maxMemory();
        double doomedBytes = shape.get("dead_share") * Math.max(0, heapBytes - oldBytes);
        List<byte[]> doomed = new ArrayList<>();
        while (doomed.size() < doomedBytes / (16 << 10)) {
            doomed.add(new byte[16 << 10]);
        }
        System.gc();
        long endNs = System.nanoTime() + LONGEST_WARM_UP_NS;
        for (int i = 0; i < 500 && System.nanoTime() < endNs; i++) {
            litter(shape.get("warm_up_bytes") / 500);
            LockSupport.parkNanos(STEP_NS / 2);
        }
        doomed.clear();
    }

    private void play(List<Map<String, Double>> phases, long longestNs) throws IOException {
        long startNs = System.nanoTime();
        for (Map<String, Double> phase : phases) {
            double seconds = phase.get("seconds");
            int steps = (int) Math.ceil(seconds * 1e9 / STEP_NS);
            double growth = (phase.get("old_bytes") - oldBytes) / steps;
            for (int i = 0; i < steps; i++) {
                long beganNs = System.nanoTime();
                if (beganNs - startNs > longestNs) {
                    return;
                }
                oldBytes = Math.max(0, oldBytes + growth);
                step(phase, 1.0 / steps);
                doneSeconds += seconds / steps;
                long dueNs = Math.max(startNs + (long) (doneSeconds * 1e9),
                        beganNs + (long) (seconds * 1e9 / steps / MOST_HASTE));
                LockSupport.parkNanos(dueNs - System.nanoTime());
            }
        }
    }

    private void step(Map<String, Double> phase, double share) throws IOException {
        litter(share * phase.get("garbage_bytes"));
        old.add(share * phase.get("new_old_bytes"), oldBytes, shape.get("scattered") > 0);
        aging.add(share * phase.get("new_aging_bytes"), phase.get("aging_bytes"), false);
        recent.add(share * phase.get("new_recent_bytes"), phase.get("recent_bytes"), false);
        addArrays(share * phase.get("new_array_bytes"), phase.get("array_bytes"));
        owedWrites += share * phase.get("writes");
        old.rewire((int) owedWrites);
        owedWrites %= 1;
        owedClasses = keptClasses.load(owedClasses + share * phase.get("new_class_bytes"));
        owedPassingClasses += share * phase.get("passing_class_bytes");
        if (owedPassingClasses >= 1 << 18) {
            owedPassingClasses = new Classes().load(owedPassingClasses);
        }
        owedCollections += share * phase.get("explicit_collections");
        for (; owedCollections >= 1; owedCollections--) {
            System.gc();
        }
    }

    /** A quarter is references, so that it grows with their width as real garbage does. */
    private void litter(double bytes) {
        double each = GARBAGE_BYTES + HEADERS_BYTES + GARBAGE_SLOTS * shape.get("reference_bytes");
        for (owedGarbage += bytes; owedGarbage >= each; owedGarbage -= each) {
            Object[] slots = new Object[GARBAGE_SLOTS];
            slots[0] = new byte[GARBAGE_BYTES];
            garbage = slots;
        }
    }

    private void addArrays(double bytes, double limitBytes) {
        owedArrays += bytes;
        while (owedArrays > roomFor(nextArrayLength) / 2) {
            arrays.add(shape.get("lingering") == 0 ? new byte[nextArrayLength]
                    : new Object[nextArrayLength / shape.get("reference_bytes").intValue()]);
            arrayRooms.add(roomFor(nextArrayLength));
            owedArrays -= roomFor(nextArrayLength);
            arrayBytes += roomFor(nextArrayLength);
            nextArrayLength = drawArrayLength();
            while (!arrays.isEmpty() && arrayBytes - arrayRooms.peek() / 2 > limitBytes) {
                arrays.remove();
                arrayBytes -= arrayRooms.remove();
            }
        }
    }

    private int drawArrayLength() {
        double least = shape.get("least_array_bytes");
        return (int) (least + random.nextDouble() * (shape.get("most_array_bytes") - least));
    }

    /** The original's log counted whole regions. */
    private double roomFor(int length) {
        double region = shape.get("region_bytes");
        return Math.ceil((length + HEADERS_BYTES / 2.0) / region) * region;
    }
}

package tare.events;

import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;

/** Gives the compilers work. It relies on -Xbatch, so that a hot method is compiled at once. */
final class Code {
    private static final int CALLS_FOR_C1 = 400;
    private static final int CALLS_FOR_C2 = 30_000;
    /** The sweeper can free the code of some hundreds at once. */
    private static final int COPIES_WITHOUT_GROWTH = 1000;

    private static volatile int result;

    private Code() {
    }

    static void heat() throws ReflectiveOperationException {
        heatCopy(CALLS_FOR_C2);
    }

    static void fillCache() throws ReflectiveOperationException {
        MemoryPoolMXBean cache = ManagementFactory.getMemoryPoolMXBeans().stream()
                .filter(pool -> pool.getName().startsWith("Code")).findFirst().get();
        List<Object> kept = new ArrayList<>();
        long mostUsed = 0;
        for (int idle = 0; idle < COPIES_WITHOUT_GROWTH; idle++) {
            kept.add(heatCopy(CALLS_FOR_C1));
            if (cache.getUsage().getUsed() > mostUsed) {
                mostUsed = cache.getUsage().getUsed();
                idle = 0;
            }
        }
    }

    private static Object heatCopy(int calls) throws ReflectiveOperationException {
        IntUnaryOperator copy =
                (IntUnaryOperator) PayloadLoader.newCopy().getConstructor().newInstance();
        for (int i = 0; i < calls; i++) {
            result = copy.applyAsInt(i);
        }
        return copy;
    }
}

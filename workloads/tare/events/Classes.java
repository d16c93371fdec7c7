package tare.events;

import java.lang.management.ClassLoadingMXBean;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;

/** Loads and unloads classes. */
final class Classes {
    private static final List<Class<?>> KEPT = new ArrayList<>();

    private Classes() {
    }

    static void keep() {
        KEPT.add(PayloadLoader.newCopy());
    }

    static void unload() {
        PayloadLoader.newCopy();
        System.gc();
        ClassLoadingMXBean classes = ManagementFactory.getClassLoadingMXBean();
        Provoke.report("loaded", classes.getTotalLoadedClassCount());
        Provoke.report("unloaded", classes.getUnloadedClassCount());
    }

    static void exhaustMetaspace() {
        try {
            while (true) {
                keep();
            }
        } catch (OutOfMemoryError expected) {
            // JFR needs metaspace of its own to write the recording.
            KEPT.clear();
            System.gc();
        }
    }
}

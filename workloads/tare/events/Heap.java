package tare.events;

import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;

/** Allocates, keeps and collects. The sizes here are those that the scenario expects. */
final class Heap {
    private static final int KB = 1024;
    private static final int MB = KB * KB;
    private static final int MARKERS = 50_000;
    private static final int WEAK_REFERENCES = 5_000;

    private static final List<Object> KEPT = new ArrayList<>();
    private static volatile Object garbage;

    /** 64 bytes, with a header of 12. */
    private static final class Marker {
        private long first;
        private long second;
        private long third;
        private long fourth;
        private long fifth;
        private long sixth;
    }

    private Heap() {
    }

    static void keepMarkers() {
        for (int i = 0; i < MARKERS; i++) {
            KEPT.add(new Marker());
        }
    }

    /** Too large for a GC thread's promotion buffer, and too small to be humongous. */
    static void keepArrays() {
        for (int i = 0; i < 10; i++) {
            KEPT.add(new int[300 * KB / Integer.BYTES]);
        }
    }

    static void keepHumongous() {
        KEPT.add(new long[3 * MB / Long.BYTES]);
    }

    static void churn() {
        for (int i = 0; i < 100 * KB; i++) {
            garbage = new char[KB / Character.BYTES];
        }
    }

    static void weaken() {
        for (int i = 0; i < WEAK_REFERENCES; i++) {
            KEPT.add(new WeakReference<>(new Object()));
        }
    }

    static void collect() {
        System.gc();
    }

    /** Leaves the old generation with room for the usual few survivors, and then sends many. */
    static void failPromotion() {
        for (int i = 0; i < 18 * MB / (16 * KB); i++) {
            KEPT.add(new byte[16 * KB]);
        }
        for (int i = 0; i < 4; i++) {
            churn();
        }
        System.gc();
        fill();
    }

    static void fill() {
        try {
            while (true) {
                KEPT.add(new byte[16 * KB]);
            }
        } catch (OutOfMemoryError expected) {
            KEPT.clear();
        }
    }
}

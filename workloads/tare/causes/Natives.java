package tare.causes;

/** Steps that need native code: recipes.c, built as a library on java.library.path. */
final class Natives {
    static {
        System.loadLibrary("recipes");
    }

    private Natives() {
    }

    /** Calls JVMTI's ForceGarbageCollection, as an agent would. */
    static void forceCollection() {
        int error = forceGarbageCollection();
        if (error != 0) {
            throw new IllegalStateException("JVMTI gave error " + error);
        }
    }

    /** Starts a thread that is nearly always in a critical region, like one that compresses. */
    static void keepEnteringCriticalRegions(int millisEach) {
        Thread thread = new Thread(() -> {
            byte[] array = new byte[1];
            while (true) {
                holdCritical(array, millisEach);
            }
        }, "critical");
        thread.setDaemon(true);
        thread.start();
    }

    private static native int forceGarbageCollection();

    private static native void holdCritical(byte[] array, int millis);
}

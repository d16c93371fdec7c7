package sun.hotspot;

/** The part of HotSpot's testing interface that collects, under its name before JDK 17. */
public final class WhiteBox {
    private WhiteBox() {
    }

    public static void request(String collection) {
        registerNatives();
        WhiteBox box = new WhiteBox();
        if (collection.equals("young")) {
            box.youngGC();
        } else if (collection.equals("full")) {
            box.fullGC();
        } else {
            box.g1StartConcMarkCycle();
        }
    }

    private static native void registerNatives();

    private native void youngGC();

    private native void fullGC();

    private native boolean g1StartConcMarkCycle();
}

package jdk.test.whitebox;

/**
 * The part of HotSpot's testing interface that collects. It must be on the boot class path, and
 * the JVM warns of each method of the whole interface that is not declared here.
 */
public final class WhiteBox {
    private WhiteBox() {
    }

    public static void request(String collection) {
        registerNatives();
        WhiteBox box = new WhiteBox();
        switch (collection) {
            case "young":
                box.youngGC();
                break;
            case "full":
                box.fullGC();
                break;
            case "breakpoint":
                box.concurrentGCAcquireControl0();
                box.concurrentGCRunTo0("AFTER MARKING STARTED");
                box.concurrentGCRunToIdle0();
                box.concurrentGCReleaseControl0();
                break;
            default:
                box.g1StartConcMarkCycle();
        }
    }

    private static native void registerNatives();

    private native void youngGC();

    private native void fullGC();

    private native boolean g1StartConcMarkCycle();

    private native void concurrentGCAcquireControl0();

    private native boolean concurrentGCRunTo0(String breakpoint);

    private native void concurrentGCRunToIdle0();

    private native void concurrentGCReleaseControl0();
}

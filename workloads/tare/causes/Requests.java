package tare.causes;

import com.sun.management.HotSpotDiagnosticMXBean;
import java.io.File;
import java.io.IOException;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;

/** Steps that ask the JVM for a collection through its tools and management interfaces. */
final class Requests {
    private static final int POLL_MS = 10;

    private Requests() {
    }

    /** Runs this JDK's own jcmd against this process. */
    static void jcmd(String command) throws IOException, InterruptedException {
        File home = new File(System.getProperty("java.home"));
        // JDK 8's home is the JRE inside the JDK.
        File jdk = home.getName().equals("jre") ? home.getParentFile() : home;
        String pid = ManagementFactory.getRuntimeMXBean().getName().split("@")[0];
        int status = new ProcessBuilder(new File(jdk, "bin/jcmd").getPath(), pid, command)
            .inheritIO().start().waitFor();
        if (status != 0) {
            throw new IOException("jcmd exited with " + status);
        }
    }

    /** Only the collection matters, so the dump goes however the JVM exits. */
    static void dumpHeap() throws IOException {
        Path folder = Files.createTempDirectory("dump");
        File dump = folder.resolve("heap.hprof").toFile();
        folder.toFile().deleteOnExit();
        dump.deleteOnExit();
        ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class)
            .dumpHeap(dump.getPath(), true);
    }

    /** HotSpot binds its testing interface to one class name, which changed in JDK 17. */
    static void whiteBox(String request) {
        try {
            jdk.test.whitebox.WhiteBox.request(request);
        } catch (UnsatisfiedLinkError e) {
            sun.hotspot.WhiteBox.request(request);
        }
    }

    /** Waits until CMS or Shenandoah has ended that many more concurrent cycles. */
    static void awaitCycles(int count, long mostMillis) throws InterruptedException {
        long wanted = cycles() + count;
        for (long waited = 0; waited < mostMillis && cycles() < wanted; waited += POLL_MS) {
            Thread.sleep(POLL_MS);
        }
    }

    private static long cycles() {
        for (GarbageCollectorMXBean gc : ManagementFactory.getGarbageCollectorMXBeans()) {
            if (gc.getName().startsWith("Concurrent") || gc.getName().endsWith("Cycles")) {
                return gc.getCollectionCount();
            }
        }
        return 0;
    }
}

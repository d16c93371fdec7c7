package tare.events;

import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.ManagementFactory;

/** Changes JVM flags while it runs. */
final class Flags {
    private Flags() {
    }

    /** Takes them from the property tare.flags, as in "MinHeapFreeRatio=33,HeapDumpPath=x". */
    static void change() {
        HotSpotDiagnosticMXBean jvm =
                ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
        for (String assignment : System.getProperty("tare.flags").split(",")) {
            String[] parts = assignment.split("=");
            jvm.setVMOption(parts[0], parts[1]);
        }
    }
}

package tare;

import com.sun.management.OperatingSystemMXBean;
import java.lang.instrument.Instrumentation;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.concurrent.locks.LockSupport;

/** An agent whose thread burns N% of the JVM's CPU time, and so costs N / (100 - N). */
public final class Tax {
    private static final long PERIOD_NS = 50_000_000;
    private static volatile long sink = 1;

    private Tax() {
    }

    public static void premain(String percent, Instrumentation unused) {
        Thread thread = new Thread(() -> collect(Double.parseDouble(percent) / 100));
        thread.setDaemon(true);
        thread.start();
    }

    private static void collect(double share) {
        ThreadMXBean threads = ManagementFactory.getThreadMXBean();
        OperatingSystemMXBean system =
                (OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();
        long processBefore = system.getProcessCpuTime();
        long ownBefore = threads.getCurrentThreadCpuTime();
        while (true) {
            LockSupport.parkNanos(PERIOD_NS);
            double owed = share * (system.getProcessCpuTime() - processBefore);
            while (threads.getCurrentThreadCpuTime() - ownBefore < owed) {
                for (int i = 0; i < 1000; i++) {
                    sink = sink * 31 + i;
                }
            }
        }
    }
}

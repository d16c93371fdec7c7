package tare.stress;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import tare.Parameters;
import tare.Worker;
import tare.Workload;

/**
 * Stops every thread, again and again. An operation is one search for deadlocks, which needs a
 * global safepoint on every JDK and does little inside it.
 */
public final class Safepoints implements Workload {
    private final Parameters parameters;
    private final ThreadMXBean threads = ManagementFactory.getThreadMXBean();

    public Safepoints(Parameters parameters) {
        this.parameters = parameters;
    }

    @Override
    public Worker newWorker() {
        return new Labourer(parameters) {
            @Override
            protected void step() {
                labour();
                long[] deadlocked = threads.findMonitorDeadlockedThreads();
                expect("the number of deadlocks", deadlocked == null ? 0 : deadlocked.length, 0);
                operations++;
            }
        };
    }
}

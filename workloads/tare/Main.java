package tare;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Runs one workload: {@code tare.Main CLASS PROGRESS_FILE KEY=VALUE...}.
 *
 * <p>The first byte on standard input starts the work and the end of input stops it. The workload
 * then checks its own output. Any failure, in any thread, ends the JVM with a non-zero code. To the
 * workload, {@code System.in} is empty.
 */
public final class Main {
    private static volatile boolean running = true;

    private Main() {
    }

    public static void main(String[] args) throws Exception {
        Thread.setDefaultUncaughtExceptionHandler(Main::fail);
        InputStream control = System.in;
        System.setIn(new ByteArrayInputStream(new byte[0]));
        Progress progress = new Progress(args[1]);
        Parameters parameters = new Parameters(Arrays.asList(args).subList(2, args.length));
        Workload workload = Class.forName(args[0]).asSubclass(Workload.class)
                .getConstructor(Parameters.class).newInstance(parameters);

        int count = parameters.whole("workers");
        double ratePerThread = parameters.has("rate") ? parameters.number("rate") / count : 0;
        double burstSeconds = parameters.has("burst") ? parameters.number("burst") : 0;
        List<Thread> threads = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            Worker worker = workload.newWorker();
            Progress.Slot slot = progress.new Slot(i, worker);
            threads.add(new Thread(() -> work(worker, slot, ratePerThread, burstSeconds),
                    "tare-worker"));
        }

        progress.markReady();
        if (control.read() < 0) {
            return;
        }
        threads.forEach(Thread::start);
        while (control.read() >= 0) {
            continue;
        }
        running = false;
        for (Thread thread : threads) {
            thread.join();
        }
        workload.verify();
        // A user's code may have started threads that never end.
        System.exit(0);
    }

    public static boolean running() {
        return running;
    }

    private static void work(Worker worker, Progress.Slot slot, double rate, double burstSeconds) {
        Pacer pacer = rate > 0 ? new Pacer(rate, burstSeconds) : null;
        Rest rest = new Rest();
        slot.begin();
        try {
            while (running) {
                advance(worker, slot, pacer, rest);
            }
            worker.verify();
        } catch (Exception failure) {
            fail(Thread.currentThread(), failure);
        }
    }

    // A method of its own is compiled early, while the loop around it would be replaced mid-window.
    private static void advance(Worker worker, Progress.Slot slot, Pacer pacer, Rest rest)
            throws Exception {
        worker.step();
        slot.publish();
        if (pacer != null) {
            pacer.await(worker.pacedAmount());
        } else if (slot.isToldToRest()) {
            rest.takeIfDue();
        }
    }

    private static void fail(Thread thread, Throwable failure) {
        try {
            failure.printStackTrace();
            // tare shows the last lines, which a long trace would fill.
            System.err.println("The workload failed: " + failure);
        } finally {
            Runtime.getRuntime().halt(1);
        }
    }
}

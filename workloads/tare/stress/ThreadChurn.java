package tare.stress;

import tare.Parameters;
import tare.Worker;
import tare.Workload;

/** Starts a thread for each piece of work, and waits for it. An operation is one thread. */
public final class ThreadChurn implements Workload {
    private final Parameters parameters;

    public ThreadChurn(Parameters parameters) {
        this.parameters = parameters;
    }

    @Override
    public Worker newWorker() {
        return new Labourer(parameters) {
            @Override
            protected void step() throws InterruptedException {
                Thread thread = new Thread(this::labour, "tare-worker-brief");
                thread.start();
                thread.join();
                operations++;
            }
        };
    }
}

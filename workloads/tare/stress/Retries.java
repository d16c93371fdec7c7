package tare.stress;

import java.util.concurrent.atomic.AtomicLong;
import tare.Generator;
import tare.Main;
import tare.Parameters;
import tare.Worker;
import tare.Workload;

/** Threads that race to update one word by compare-and-set. Lost attempts count as blocked time. */
public final class Retries implements Workload {
    private final Parameters parameters;
    private final int holdRounds;
    private final AtomicLong state = new AtomicLong();
    private final AtomicLong updates = new AtomicLong();

    public Retries(Parameters parameters) {
        this.parameters = parameters;
        holdRounds = Contender.holdRounds(parameters);
    }

    @Override
    public Worker newWorker() {
        return new Contender(parameters) {
            private final Generator draft = new Generator();

            @Override
            boolean takeTurn() {
                if (attempt()) {
                    return true;
                }
                // The first attempt was lost and the last is won, so the rest take as long.
                long startNs = System.nanoTime();
                boolean won = false;
                while (!won && Main.running()) {
                    won = attempt();
                }
                waitedSince(startNs);
                return won;
            }

            private boolean attempt() {
                long seen = state.get();
                draft.restore(seen);
                return state.compareAndSet(seen, draft.advance(holdRounds));
            }

            @Override
            protected void verify() {
                super.verify();
                updates.addAndGet(operations);
            }
        };
    }

    @Override
    public void verify() {
        Worker.expect("the shared state", state.get(),
                Generator.stateAfter(updates.get() * holdRounds));
    }
}

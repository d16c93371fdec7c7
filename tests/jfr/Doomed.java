import jdk.jfr.Event;
import jdk.jfr.Name;
import jdk.jfr.Recording;

/** Commits 100 events to a chunk that it finishes and 20 to the next, then waits to be killed. */
public final class Doomed {
    @Name("tare.Step")
    static final class Step extends Event {
    }

    private Doomed() {
    }

    public static void main(String[] arguments) throws InterruptedException {
        commit(100);
        try (Recording other = new Recording()) {
            other.start();
        }
        commit(20);
        System.out.println("committed");
        Thread.sleep(60_000);
    }

    private static void commit(int count) {
        for (int i = 0; i < count; i++) {
            new Step().commit();
        }
    }
}

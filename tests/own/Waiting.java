import java.util.concurrent.locks.LockSupport;

/** Mostly waits. With -Dburn=true, a thread beside it burns about a tenth of a core. */
public final class Waiting implements Runnable {
    static {
        Thread burner = new Thread(Waiting::burn);
        burner.setDaemon(true);
        if (Boolean.getBoolean("burn")) {
            burner.start();
        }
    }

    @Override
    public void run() {
        LockSupport.parkNanos(5_000_000);
    }

    private static void burn() {
        while (true) {
            for (long until = System.nanoTime() + 1_000_000; System.nanoTime() < until;) {
                Thread.yield();
            }
            LockSupport.parkNanos(9_000_000);
        }
    }
}

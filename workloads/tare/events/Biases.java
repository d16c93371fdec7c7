package tare.events;

import java.util.concurrent.CountDownLatch;

/** The three ways to lose a biased lock. Each has its own class, to tell their events apart. */
final class Biases {
    /** Above BiasedLockingBulkRebiasThreshold. */
    private static final int CROWD_SIZE = 100;

    private static int locked;

    private static final class Taken {
    }

    private static final class Hashed {
    }

    private static final class Crowd {
    }

    private Biases() {
    }

    static void take() throws InterruptedException {
        takeFromLiveOwner(new Object[] {new Taken()});
    }

    static void hash() {
        Hashed object = new Hashed();
        lockEach(new Object[] {object});
        Provoke.report("hash", System.identityHashCode(object));
    }

    static void takeMany() throws InterruptedException {
        Object[] crowd = new Object[CROWD_SIZE];
        for (int i = 0; i < crowd.length; i++) {
            crowd[i] = new Crowd();
        }
        takeFromLiveOwner(crowd);
    }

    private static void takeFromLiveOwner(Object[] objects) throws InterruptedException {
        CountDownLatch biased = new CountDownLatch(1);
        CountDownLatch taken = new CountDownLatch(1);
        Provoke.start("tare-owner", () -> {
            lockEach(objects);
            biased.countDown();
            taken.await();
        });
        biased.await();
        lockEach(objects);
        taken.countDown();
    }

    private static void lockEach(Object[] objects) {
        for (Object object : objects) {
            synchronized (object) {
                locked++;
            }
        }
    }
}

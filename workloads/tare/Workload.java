package tare;

/** A program to measure. Its class has a public constructor that takes {@link Parameters}. */
public interface Workload {
    /** Called once for each thread, before any of them runs. */
    Worker newWorker() throws Exception;

    /** Throws if what the threads share is wrong, after they have all stopped. */
    default void verify() throws Exception {
    }
}

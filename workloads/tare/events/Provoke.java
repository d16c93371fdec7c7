package tare.events;

/**
 * Runs the steps that provoke JFR events: {@code tare.events.Provoke Threads.sleep Heap.fill}. Each
 * is a static method of a class in this package, so that an event's stack can be checked by name.
 */
public final class Provoke {
    private Provoke() {
    }

    public static void main(String[] steps) throws Exception {
        for (String step : steps) {
            String[] names = step.split("\\.");
            Class.forName("tare.events." + names[0]).getDeclaredMethod(names[1]).invoke(null);
        }
        System.exit(0);
    }

    /** Tells the scenario a value that it can compare with an event's. */
    static void report(String name, Object value) {
        System.out.println("fact " + name + "=" + value);
    }

    static Thread start(String name, Task task) {
        Thread thread = new Thread(() -> {
            try {
                task.run();
            } catch (Exception failure) {
                failure.printStackTrace();
                System.exit(1);
            }
        }, name);
        thread.start();
        return thread;
    }

    interface Task {
        void run() throws Exception;
    }
}

import java.nio.file.Paths;
import jdk.jfr.Event;
import jdk.jfr.Name;
import jdk.jfr.Recording;
import jdk.jfr.Timespan;

/** Records events with the names and fields of the Datadog profiler's, and one of its own. */
public final class OtherEvents {
    @Name("datadog.ExecutionSample")
    static class CpuSample extends Event {
        long weight = 1;
    }

    @Name("datadog.MethodSample")
    static class WallSample extends Event {
        long weight = 3;
    }

    @Name("datadog.ObjectSample")
    static class Allocation extends Event {
        Class<?> objectClass = String.class;
        long size = 100;
        float weight = 2.5f;
    }

    @Name("datadog.HeapLiveObject")
    static class LiveObject extends Event {
        long size = 64;
        float weight = 4;
    }

    @Name("shop.Order")
    static class Order extends Event {
        int items = 7;
        @Timespan(Timespan.MILLISECONDS)
        long waited = 2;
    }

    private OtherEvents() {
    }

    /** Takes the file, and how many of each event to write. */
    public static void main(String[] arguments) throws Exception {
        try (Recording recording = new Recording()) {
            recording.start();
            for (int i = 0; i < Integer.parseInt(arguments[1]); i++) {
                Runnable sample = () -> new CpuSample().commit();
                sample.run();
                new WallSample().commit();
                new Allocation().commit();
                new LiveObject().commit();
                new Order().commit();
            }
            recording.stop();
            recording.dump(Paths.get(arguments[0]));
        }
    }
}

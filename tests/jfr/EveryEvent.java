import java.io.File;
import java.lang.ref.WeakReference;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import jdk.jfr.Event;
import jdk.jfr.EventType;
import jdk.jfr.FlightRecorder;
import jdk.jfr.Name;
import jdk.jfr.Recording;
import jdk.jfr.Timespan;
import jdk.jfr.Timestamp;
import jdk.jfr.Unsigned;

/** Records a little of everything, with every event on, into the file that it is given. */
public final class EveryEvent {
    private static final List<Object> KEPT = new ArrayList<>();
    private static volatile Object sink;

    /** An event that no reader can know, with every type of field. */
    @Name("tare.Fields")
    static final class Fields extends Event {
        boolean truth;
        byte tiny;
        char letter;
        short small;
        int medium;
        long large;
        float narrow;
        double wide;
        String text;
        Thread thread;
        Class<?> type;
        @Unsigned byte unsignedTiny;
        @Unsigned short unsignedSmall;
        @Unsigned int unsignedMedium;
        @Unsigned long unsignedLarge;
        @Timespan(Timespan.NANOSECONDS) long nanos;
        @Timespan(Timespan.MICROSECONDS) long micros;
        @Timespan(Timespan.MILLISECONDS) long millis;
        @Timespan(Timespan.SECONDS) int seconds;
        @Timestamp(Timestamp.MILLISECONDS_SINCE_EPOCH) long date;
    }

    private EveryEvent() {
    }

    public static void main(String[] arguments) throws Exception {
        FlightRecorder.register(Fields.class);
        try (Recording recording = new Recording()) {
            for (EventType type : FlightRecorder.getFlightRecorder().getEventTypes()) {
                boolean sampled = type.getName().endsWith("Sample");
                recording.enable(type.getName()).withStackTrace().withThreshold(Duration.ZERO)
                        .with("period", sampled ? "20 ms" : "endChunk")
                        .with("cutoff", "infinity");
            }
            recording.start();
            commitFields();
            startNextChunk();
            useThreads();
            useHeap();
            File file = File.createTempFile("every", ".txt", new File("."));
            Files.write(file.toPath(), new byte[100]);
            sink = Files.readAllBytes(file.toPath());
            Files.delete(file.toPath());
            commitFields();
            recording.stop();
            recording.dump(Paths.get(arguments[0]));
        }
    }

    private static void startNextChunk() {
        try (Recording other = new Recording()) {
            other.start();
        }
    }

    private static void commitFields() {
        long[] numbers = {0, 1, -1, 127, 128, 60_000, 3_600_000, -1_500, 1_700_000_000_120L,
            Integer.MIN_VALUE, Integer.MAX_VALUE, 1L << 56, Long.MIN_VALUE, Long.MAX_VALUE};
        double[] reals = {0, -0.0, 0.1, -1.5, 1e-7, 123456789.125, 1e300, Double.MIN_VALUE,
            Double.NaN, Double.NEGATIVE_INFINITY};
        String[] texts = {null, "", "a", "quote \" slash \\ / tab \t line \n bell \u0007",
            "caf\u00e9 \u4e16\u754c \ud83d\ude00", "nul \u0000 inside",
            "long enough for the JVM to move it into its pool of strings"};
        for (int i = 0; i < 3 * numbers.length; i++) {
            long number = numbers[i % numbers.length];
            Fields event = new Fields();
            event.begin();
            event.truth = i % 2 == 0;
            event.tiny = (byte) number;
            event.letter = "a\"\u00e9\u4e16\u0000".charAt(i % 5);
            event.small = (short) number;
            event.medium = (int) number;
            event.large = number;
            event.narrow = (float) reals[i % reals.length];
            event.wide = reals[i % reals.length];
            event.text = texts[i % texts.length];
            event.thread = i % 2 == 0 ? Thread.currentThread() : null;
            event.type = i % 3 == 0 ? null : i % 3 == 1 ? int[][].class : Fields.class;
            event.unsignedTiny = (byte) number;
            event.unsignedSmall = (short) number;
            event.unsignedMedium = (int) number;
            event.unsignedLarge = number;
            event.nanos = number;
            event.micros = number == 1L << 56 ? 0 : number;
            event.millis = number;
            event.seconds = (int) number;
            event.date = number == 1L << 56 || number == Long.MAX_VALUE ? 0 : number;
            event.commit();
        }
    }

    private static void useThreads() throws InterruptedException {
        Object lock = new Object();
        Thread waiter = new Thread(() -> {
            synchronized (lock) {
                LockSupport.parkNanos(1_000_000);
            }
            sink = new IllegalStateException("thrown on purpose");
            sink = new AssertionError("thrown on purpose");
        }, "w\u00e4iter \ud83d\ude00");
        synchronized (lock) {
            waiter.start();
            Thread.sleep(20);
            lock.wait(1);
        }
        waiter.join();
    }

    private static void useHeap() {
        for (int i = 0; i < 1500; i++) {
            sink = new byte[16 << 10];
            if (i % 20 == 0) {
                KEPT.add(sink);
                KEPT.add(new WeakReference<>(new int[i]));
            }
        }
        System.gc();
        try {
            while (true) {
                KEPT.add(new byte[400 << 10]);
            }
        } catch (OutOfMemoryError full) {
            while (KEPT.size() > 100) {
                KEPT.remove(KEPT.size() - 1);
            }
        }
        double sum = 0;
        for (long end = System.nanoTime() + 100_000_000; System.nanoTime() < end;) {
            for (int i = 0; i < 10_000; i++) {
                sum += Math.sqrt(i);
            }
        }
        sink = sum;
    }
}

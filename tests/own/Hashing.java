package example;

import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** An ordinary JMH benchmark, which knows nothing of tare. */
@State(Scope.Thread)
@Fork(jvmArgsAppend = "-Dforked=yes")
@OutputTimeUnit(TimeUnit.MICROSECONDS)
public class Hashing {
    @Param({"10", "1000"})
    private int length;

    private long[] values;

    @Setup
    public void fill() {
        if (System.getProperty("forked") == null) {
            throw new IllegalStateException("the flags of @Fork are missing");
        }
        values = new long[length];
        System.out.println("length is " + length);
    }

    @Benchmark
    public long fold() {
        long hash = 1;
        for (long value : values) {
            hash = (hash ^ hash >>> 7) * 31 + value;
        }
        return hash;
    }

    /** Its time must leave out the pause. */
    @Benchmark
    public long afterPause(Pause pause) {
        return fold();
    }

    @State(Scope.Thread)
    public static class Pause {
        @Setup(Level.Invocation)
        public void sleep() throws InterruptedException {
            Thread.sleep(20);
        }
    }
}

package tare;

import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/**
 * One of tare's workloads, as a JMH benchmark and as a program that does a fixed amount of work.
 * The property {@code workload} holds its class and its parameters, with colons between them.
 */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.SECONDS)
public class Peer {
    private Workload workload;
    private Worker worker;

    /** {@code Peer OPERATIONS}. */
    public static void main(String[] args) throws Exception {
        Peer peer = new Peer();
        peer.prepare();
        for (long operations = Long.parseLong(args[0]); peer.worker.operations < operations;) {
            peer.step();
        }
        peer.verify();
    }

    @Setup
    public void prepare() throws Exception {
        List<String> words = Arrays.asList(System.getProperty("workload").split(":"));
        workload = Class.forName(words.get(0)).asSubclass(Workload.class)
                .getConstructor(Parameters.class)
                .newInstance(new Parameters(words.subList(1, words.size())));
        worker = workload.newWorker();
    }

    @Benchmark
    public void step() throws Exception {
        worker.step();
    }

    @TearDown
    public void verify() throws Exception {
        worker.verify();
        workload.verify();
    }
}

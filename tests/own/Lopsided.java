package example;

import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Group;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.infra.Blackhole;

/** A group in which one thread does nearly all the operations. */
@State(Scope.Group)
public class Lopsided {
    @Benchmark
    @Group("pair")
    public void fast() {
        Blackhole.consumeCPU(10);
    }

    @Benchmark
    @Group("pair")
    public void asleep() throws InterruptedException {
        Thread.sleep(20);
    }
}

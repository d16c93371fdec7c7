package tare.own;

import java.io.ByteArrayInputStream;
import java.lang.reflect.Proxy;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.format.OutputFormat;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;

/**
 * Has a jar's own JMH run one benchmark in this JVM until it is ended, and prints each iteration:
 * {@code tare.own.JmhRun BENCHMARK MODE THREADS ITERATION_SECONDS PARAMETER=VALUE...}.
 */
public final class JmhRun {
    private static final int ENDLESS = 100_000_000;

    private JmhRun() {
    }

    public static void main(String[] args) {
        // The lock would keep the two sides of a duet from running at once.
        System.setProperty("jmh.ignoreLock", "true");
        // Nobody writes to it, so a benchmark that read it would hang.
        System.setIn(new ByteArrayInputStream(new byte[0]));
        boolean singleShot = args[1].equals(Mode.SingleShotTime.shortLabel());
        ChainedOptionsBuilder options = new OptionsBuilder()
                .include("^" + Pattern.quote(args[0]) + "$")
                .mode(singleShot ? Mode.SingleShotTime : Mode.Throughput)
                .threads(Integer.parseInt(args[2])).timeUnit(TimeUnit.NANOSECONDS)
                .forks(0).warmupForks(0).warmupIterations(0).measurementIterations(ENDLESS)
                .measurementTime(TimeValue.milliseconds((long) (Double.valueOf(args[3]) * 1e3)))
                .shouldFailOnError(true);
        for (int i = 4; i < args.length; i++) {
            String[] assignment = args[i].split("=", 2);
            options.param(assignment[0], assignment[1]);
        }
        try {
            new Runner(options.build(), listener(singleShot)).run();
        } catch (RunnerException failure) {
            Throwable cause = failure.getCause() == null ? failure : failure.getCause();
            for (Throwable thrown : cause.getSuppressed()) {
                System.err.println("The benchmark failed: " + thrown);
            }
            System.err.println(failure);
            System.exit(1);
        }
    }

    /** A proxy, since the interface differs between versions of JMH. */
    private static OutputFormat listener(boolean singleShot) {
        return (OutputFormat) Proxy.newProxyInstance(OutputFormat.class.getClassLoader(),
                new Class<?>[] {OutputFormat.class}, (proxy, method, arguments) -> {
                    if (method.getName().equals("iterationResult")) {
                        print((IterationResult) arguments[arguments.length - 1], singleShot);
                    }
                    return null;
                });
    }

    private static void print(IterationResult result, boolean singleShot) {
        long operations = singleShot ? 1 : result.getMetadata().getMeasuredOps();
        double score = result.getPrimaryResult().getScore();
        // JMH's average time is a mean over threads, in which a slow one hides all the fast ones.
        double nsEach = singleShot ? score : result.getBenchmarkParams().getThreads() / score;
        long ns = Math.round(nsEach * operations);
        System.out.println("\nJMH timed " + operations + " operations in " + ns + " ns");
    }
}

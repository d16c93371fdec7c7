package tare;

import java.nio.file.Files;
import java.nio.file.Paths;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/**
 * Runs {@link Peer} in pairs of JMH forks, from one host JVM, and prints each pair's seconds and
 * log ratio. JMH's own command line would run one side's forks and then the other's, and drift with
 * the machine, so this is the better way to use it.
 */
public final class Forks {
    private Forks() {
    }

    /** {@code Forks PAIRS WARMUP_MS WINDOW_MS BASELINE_FLAGS_FILE PROFILED_FLAGS_FILE}. */
    public static void main(String[] args) throws Exception {
        for (int pair = 0; pair < Integer.parseInt(args[0]); pair++) {
            long beganNs = System.nanoTime();
            double[] scores = new double[2];
            for (int turn = 0; turn < 2; turn++) {
                int side = (pair + turn) % 2;
                scores[side] =
                        fork(Long.parseLong(args[1]), Long.parseLong(args[2]), args[3 + side]);
            }
            System.out.println((System.nanoTime() - beganNs) / 1e9 + " "
                    + Math.log(scores[1] / scores[0]));
        }
    }

    private static double fork(long warmupMs, long windowMs, String flagsFile) throws Exception {
        return new Runner(new OptionsBuilder().include("Peer").forks(1)
                .warmupIterations(1).warmupTime(TimeValue.milliseconds(warmupMs))
                .measurementIterations(1).measurementTime(TimeValue.milliseconds(windowMs))
                .jvmArgs(Files.readAllLines(Paths.get(flagsFile)).toArray(new String[0]))
                .verbosity(VerboseMode.SILENT).shouldFailOnError(true).build())
                .runSingle().getPrimaryResult().getScore();
    }
}

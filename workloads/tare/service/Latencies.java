package tare.service;

import java.io.File;
import java.io.IOException;
import java.io.PrintStream;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.HistogramLogWriter;

/** The requests that were due inside the window, each timed from when it was due. */
final class Latencies {
    private static final long LONGEST_NS = 48 * 3600 * 1_000_000_000L;
    private static final int DIGITS = 3;

    private final Histogram histogram = new Histogram(LONGEST_NS, DIGITS);
    private long answeredInWindow;
    private long heldBack;

    void add(long latencyNs, boolean inWindow) {
        histogram.recordValue(latencyNs);
        answeredInWindow += inWindow ? 1 : 0;
    }

    /** Counts a request that found every connection busy. */
    void countHeldBack() {
        heldBack++;
    }

    void clear() {
        histogram.reset();
        answeredInWindow = 0;
        heldBack = 0;
    }

    /** The summary is what harness/launch/drivers/service.c reads. */
    void save(File folder, double windowSeconds) throws IOException {
        try (PrintStream log = new PrintStream(new File(folder, "latency.hlog"))) {
            HistogramLogWriter writer = new HistogramLogWriter(log);
            writer.outputLogFormatVersion();
            writer.outputLegend();
            writer.outputIntervalHistogram(0, windowSeconds, histogram);
        }
        try (PrintStream summary = new PrintStream(new File(folder, "latency.txt"))) {
            summary.println("seconds due answered held_back p50 p99 p99.9 max");
            summary.println(windowSeconds + " " + histogram.getTotalCount()
                    + " " + answeredInWindow + " " + heldBack
                    + " " + histogram.getValueAtPercentile(50) / 1e9
                    + " " + histogram.getValueAtPercentile(99) / 1e9
                    + " " + histogram.getValueAtPercentile(99.9) / 1e9
                    + " " + histogram.getMaxValue() / 1e9);
        }
    }
}

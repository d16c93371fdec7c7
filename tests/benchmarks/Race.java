package tare;

import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.function.ToDoubleFunction;
import org.apache.commons.math3.distribution.ChiSquaredDistribution;
import org.apache.commons.math3.distribution.TDistribution;
import org.apache.commons.math3.random.Well19937c;
import org.apache.commons.math3.stat.StatUtils;

/** Reads lines of {@code TOOL SECONDS LOG_RATIO}, one for each pair, and says who is sooner. */
public final class Race {
    private static final double TARGET = 0.005;
    private static final int DRAWS = 2000;
    private static final Random RANDOM = new Random(1);
    private static final Well19937c GENERATOR = new Well19937c(1);

    private Race() {
    }

    public static void main(String[] args) throws Exception {
        Map<String, Tool> tools = new LinkedHashMap<>();
        new BufferedReader(new InputStreamReader(System.in, "UTF-8")).lines().forEach(line -> {
            String[] words = line.split(" ");
            Tool tool = tools.computeIfAbsent(words[0], Tool::new);
            tool.seconds += Double.parseDouble(words[1]);
            tool.logRatios.add(Double.parseDouble(words[2]));
        });
        tools.values().forEach(Tool::print);
        if (!tools.containsKey("tare")) {
            return;
        }
        // Neither way of drawing suits so few pairs alone: one trusts normality, one the sample.
        double[] normal = drawRatios(tools, Tool::deviationIfNormal);
        double[] resampled = drawRatios(tools, Tool::resampledDeviation);
        System.out.printf(Locale.ROOT,
                "  tare is %.3g times sooner than the better peer [%.3g, %.3g]%n",
                ratio(tools, Tool::deviation),
                Math.min(StatUtils.percentile(normal, 2.5), StatUtils.percentile(resampled, 2.5)),
                Math.max(StatUtils.percentile(normal, 97.5),
                        StatUtils.percentile(resampled, 97.5)));
    }

    private static double[] drawRatios(Map<String, Tool> tools, ToDoubleFunction<Tool> deviation) {
        double[] ratios = new double[DRAWS];
        Arrays.setAll(ratios, draw -> ratio(tools, deviation));
        return ratios;
    }

    private static double ratio(Map<String, Tool> tools, ToDoubleFunction<Tool> deviation) {
        ToDoubleFunction<Tool> seconds = tool -> tool.secondsFor(deviation.applyAsDouble(tool));
        return tools.values().stream().filter(tool -> !tool.isTare()).mapToDouble(seconds).min()
                .getAsDouble() / seconds.applyAsDouble(tools.get("tare"));
    }

    private static double student(double count, double alpha) {
        return new TDistribution(null, count - 1).inverseCumulativeProbability(1 - alpha / 2);
    }

    private static final class Tool {
        private final String name;
        private final List<Double> logRatios = new ArrayList<>();
        private double seconds;

        Tool(String name) {
            this.name = name;
        }

        boolean isTare() {
            return "tare".equals(name);
        }

        double[] values() {
            return logRatios.stream().mapToDouble(Double::doubleValue).toArray();
        }

        double deviation() {
            return Math.sqrt(StatUtils.variance(values()));
        }

        double deviationIfNormal() {
            int freedom = logRatios.size() - 1;
            return deviation()
                    * Math.sqrt(freedom / new ChiSquaredDistribution(GENERATOR, freedom).sample());
        }

        double resampledDeviation() {
            return Math.sqrt(StatUtils.variance(RANDOM.ints(logRatios.size(), 0, logRatios.size())
                    .mapToDouble(logRatios::get).toArray()));
        }

        /** tare pays for its stopping rule. A peer is taken to know beforehand when to stop. */
        double secondsFor(double deviation) {
            double count =
                    Math.max(isTare() ? 5 : 2, Math.floor(Math.pow(1.96 * deviation / TARGET, 2)));
            while (quantile(count) * deviation / Math.sqrt(count) > TARGET) {
                count = Math.floor(count * 1.01) + 1;
            }
            return count * seconds / logRatios.size();
        }

        /** As in harness/estimate/stopping.c. */
        double quantile(double count) {
            return isTare()
                    ? student(count, Math.min(0.002 * count, 0.035)) * (1 + 1.5 / (count - 1))
                    : student(count, 0.05);
        }

        void print() {
            int count = logRatios.size();
            double needed = secondsFor(deviation());
            System.out.printf(Locale.ROOT,
                    "  %-9s %2d pairs in %4.0f s: %+6.2f%% +/- %5.2f; 0.5%% takes %.0f s%s%n",
                    name, count, seconds, 100 * Math.expm1(StatUtils.mean(values())),
                    100 * student(count, 0.05) * deviation() / Math.sqrt(count), needed,
                    needed > seconds ? ", by the square-root law" : "");
        }
    }
}

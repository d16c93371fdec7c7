package tare.stress;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/** Sizes to use in turn, worked out beforehand so that drawing them costs the loop nothing. */
final class Sizes {
    private static final int QUANTILES = 1024;
    private static final int LARGEST = 1 << 30;
    private static final double PARETO_SHAPE = 1.5;

    private Sizes() {
    }

    /** Evenly spaced quantiles of the distribution, scaled to each mean and shuffled. */
    static int[] spread(int[] means, String distribution) {
        if (distribution.equals("fixed")) {
            return means;
        }
        double[] quantiles = new double[QUANTILES];
        double sum = 0;
        for (int i = 0; i < QUANTILES; i++) {
            quantiles[i] = quantile(distribution, (i + 0.5) / QUANTILES);
            sum += quantiles[i];
        }
        List<Integer> sizes = new ArrayList<>();
        for (int mean : means) {
            for (double quantile : quantiles) {
                long size = Math.round(quantile * mean * QUANTILES / sum);
                sizes.add((int) Math.max(1, Math.min(LARGEST, size)));
            }
        }
        Collections.shuffle(sizes, new Random(1));
        return sizes.stream().mapToInt(Integer::intValue).toArray();
    }

    private static double quantile(String distribution, double share) {
        switch (distribution) {
            case "uniform":
                return share;
            case "exponential":
                return -Math.log1p(-share);
            default:
                return Math.pow(1 - share, -1 / PARETO_SHAPE);
        }
    }
}

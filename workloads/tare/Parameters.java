package tare;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A workload's settings, which tare has checked and turned into bytes, seconds and fractions. */
public final class Parameters {
    private final Map<String, String> values = new HashMap<>();

    Parameters(List<String> assignments) {
        for (String assignment : assignments) {
            String[] parts = assignment.split("=", 2);
            values.put(parts[0], parts[1]);
        }
    }

    public boolean has(String key) {
        return values.containsKey(key);
    }

    public String text(String key) {
        if (!has(key)) {
            throw new IllegalArgumentException("the parameter " + key + " is missing");
        }
        return values.get(key);
    }

    public double number(String key) {
        return Double.parseDouble(text(key));
    }

    public int whole(String key) {
        return (int) number(key);
    }

    /** The rounds of a {@link Generator} that take this time at 4 GHz, four cycles each. */
    public int rounds(String key) {
        return (int) Math.round(number(key) * 1e9);
    }

    public int[] wholes(String key) {
        return Arrays.stream(text(key).split(",")).mapToInt(Integer::parseInt).toArray();
    }
}

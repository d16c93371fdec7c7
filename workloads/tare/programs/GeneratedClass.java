package tare.programs;

import java.util.SplittableRandom;

/** Java source made from a seed, and the number that it gives when compiled and run. */
final class GeneratedClass {
    static final String NAME = "Generated";

    private final StringBuilder source = new StringBuilder();
    private long answer = 1;

    GeneratedClass(int methods, long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        StringBuilder calls = new StringBuilder();
        source.append("import java.util.*;\npublic class " + NAME
                + " implements java.util.function.LongSupplier {\n");
        for (int i = 0; i < methods; i++) {
            source.append("long step").append(i).append("(long x) {\n")
                    .append(nextBody(random.nextInt(4), 2 + random.nextInt(97))).append("\n}\n");
            calls.append("x = step").append(i).append("(x);\n");
        }
        source.append("public long getAsLong() {\nlong x = 1;\n").append(calls)
                .append("return x;\n}\n}\n");
    }

    /** Each kind leans on another part of the compiler: flow, generics, lambdas or constants. */
    private String nextBody(int kind, int number) {
        switch (kind) {
            case 0:
                answer += number * (number - 1) / 2;
                return "for (int i = 0; i < " + number + "; i++) { x += i; } return x;";
            case 1:
                answer *= number | 1;
                return "Map<String, List<Long>> map = new HashMap<>();"
                        + " map.put(\"x\", Arrays.asList(x, " + (number | 1) + "L));"
                        + " return map.get(\"x\").get(0) * map.get(\"x\").get(1);";
            case 2:
                answer ^= number;
                return "return Optional.of(x).map(y -> y ^ " + number + ").orElse(0L);";
            default:
                answer -= number;
                return "switch (\"n\" + x % 2) { case \"none\": throw new IllegalStateException();"
                        + " default: return x - " + number + "; }";
        }
    }

    String source() {
        return source.toString();
    }

    long answer() {
        return answer;
    }
}

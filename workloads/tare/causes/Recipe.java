package tare.causes;

/**
 * Runs the steps on its command line, in order, to make the JVM collect for one particular cause.
 * A step is NAME or NAME=VALUE,VALUE, with sizes such as 16k and times in milliseconds.
 *
 * <p>It never says whether the cause appeared. Only the JVM's log, recording or error can.
 */
public final class Recipe {
    /** Exit status when a step could not be carried out, so that the run proves nothing. */
    private static final int STEP_FAILED = 70;

    private Recipe() {
    }

    public static void main(String[] steps) {
        for (String step : steps) {
            String[] parts = step.split("[=,]");
            try {
                run(parts);
            } catch (Exception | LinkageError e) {
                System.out.println("The step " + step + " failed: " + e);
                System.exit(STEP_FAILED);
            }
        }
        System.out.println("The recipe ran to its end.");
    }

    private static void run(String[] step) throws Exception {
        switch (step[0]) {
            case "churn":
                Heap.churn(bytes(step[1]), (int) bytes(step[2]));
                break;
            case "keep":
                Heap.keep(bytes(step[1]), (int) bytes(step[2]));
                break;
            case "grow":
                Heap.grow(bytes(step[1]), Long.parseLong(step[2]));
                break;
            case "occupy":
                Heap.occupy(bytes(step[1]));
                break;
            case "replace":
                Heap.replace(bytes(step[1]), bytes(step[2]), (int) bytes(step[3]));
                break;
            case "creep":
                Heap.creep(bytes(step[1]), (int) bytes(step[2]));
                break;
            case "fragment":
                Heap.fragment(bytes(step[1]), (int) bytes(step[2]));
                break;
            case "counted-loop":
                Safepoints.countedLoop(Long.parseLong(step[1]));
                break;
            case "search-text":
                Safepoints.searchText(Long.parseLong(step[1]));
                break;
            case "drop":
                Heap.drop();
                break;
            case "idle":
                Thread.sleep(Long.parseLong(step[1]));
                break;
            case "await-cycles":
                Requests.awaitCycles(Integer.parseInt(step[1]), Long.parseLong(step[2]));
                break;
            case "system-gc":
                for (int left = Integer.parseInt(step[1]); left > 0; left--) {
                    System.gc();
                }
                break;
            case "jcmd":
                Requests.jcmd(step[1]);
                break;
            case "heap-dump":
                Requests.dumpHeap();
                break;
            case "whitebox":
                Requests.whiteBox(step[1]);
                break;
            case "load-classes":
                Classes.load(Integer.parseInt(step[1]));
                break;
            case "compile-classes":
                Classes.compile(Integer.parseInt(step[1]));
                break;
            case "jvmti-gc":
                Natives.forceCollection();
                break;
            case "jni-critical":
                Natives.keepEnteringCriticalRegions(Integer.parseInt(step[1]));
                break;
            default:
                throw new IllegalArgumentException("there is no such step");
        }
    }

    private static long bytes(String size) {
        int last = size.length() - 1;
        int power = "kmg".indexOf(size.charAt(last)) + 1;
        return Long.parseLong(power == 0 ? size : size.substring(0, last)) << (10 * power);
    }
}

import java.util.Locale;

/** Prints set times as a suite would: {@code Printer COUNT FORMAT}, with -Dtook=MILLISECONDS. */
public final class Printer {
    private Printer() {
    }

    public static void main(String[] args) throws InterruptedException {
        double took = Double.parseDouble(System.getProperty("took", "1000"));
        for (int i = 0; i < Integer.parseInt(args[0]); i++) {
            Thread.sleep(20);
            // The first is cold, and must never count.
            System.err.printf(Locale.ROOT, args[1] + "%n", i, i == 0 ? 50 * took : took);
            System.out.println("other output, in 7 msec");
        }
    }
}

/** Prints times that fall by 12% a second, towards -Dfloor=MILLISECONDS: {@code Fading COUNT}. */
public final class Fading {
    private Fading() {
    }

    public static void main(String[] args) throws InterruptedException {
        for (int i = 0; i < Integer.parseInt(args[0]); i++) {
            Thread.sleep(100);
            double ms = Integer.getInteger("floor", 1) + 5000 * Math.pow(0.88, i / 10.0);
            System.out.println("took " + ms + " ms");
        }
    }
}

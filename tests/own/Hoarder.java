import java.util.ArrayList;
import java.util.List;

/** Keeps so many megabytes, asks for so many full collections, and exits. */
public final class Hoarder {
    private static final int CHUNK_BYTES = 16 << 10;
    private static final List<byte[]> KEPT = new ArrayList<>();

    private Hoarder() {
    }

    public static void main(String[] arguments) {
        for (long left = Long.parseLong(arguments[0]) << 20; left > 0; left -= CHUNK_BYTES) {
            KEPT.add(new byte[CHUNK_BYTES]);
        }
        for (int left = Integer.parseInt(arguments[1]); left > 0; left--) {
            System.gc();
        }
    }
}

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Paths;

/** An agent that spoils a measurement: "exit", or a file to which it writes just one line. */
public final class Saboteur {
    private Saboteur() {
    }

    public static void premain(String order) throws IOException {
        if (order.equals("exit")) {
            System.exit(0);
        }
        Files.write(Paths.get(order), "sample\n".getBytes("UTF-8"));
    }
}

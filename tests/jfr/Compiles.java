import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.Arrays;
import java.util.stream.Stream;
import javax.tools.ToolProvider;

/** Repeats javac, whose stacks are deep and many, until JFR's repository is large enough. */
public final class Compiles {
    private Compiles() {
    }

    /** Takes the repository, the bytes wanted, and javac's arguments. */
    public static void main(String[] arguments) throws IOException {
        String[] forJavac = Arrays.copyOfRange(arguments, 2, arguments.length);
        while (bytesIn(Paths.get(arguments[0])) < Long.parseLong(arguments[1])) {
            if (ToolProvider.getSystemJavaCompiler().run(null, null, null, forJavac) != 0) {
                System.exit(1);
            }
        }
    }

    private static long bytesIn(Path folder) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            return files.mapToLong(file -> file.toFile().length()).sum();
        }
    }
}

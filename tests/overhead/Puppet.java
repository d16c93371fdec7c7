import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.OutputStream;
import java.lang.instrument.Instrumentation;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/** As an agent or as a program, does the one thing that it is told: NAME or NAME:ARGUMENT. */
public final class Puppet {
    private static byte[][] kept;

    private Puppet() {
    }

    public static void main(String[] args) throws Exception {
        act(System.getProperty("act", "nothing"));
    }

    public static void premain(String order, Instrumentation unused) throws Exception {
        act(order == null ? "sleep:0" : order);
    }

    private static void act(String order) throws Exception {
        String argument = order.substring(order.indexOf(':') + 1);
        switch (order.split(":")[0]) {
            case "sleep":
                System.out.println("going to sleep");
                Thread.sleep(Long.parseLong(argument));
                break;
            case "write":
                Runtime.getRuntime().addShutdownHook(new Thread(() -> write(argument)));
                break;
            case "hold":
                try (OutputStream file = Files.newOutputStream(Paths.get(argument))) {
                    file.write(0);
                    Thread.sleep(500);
                }
                break;
            case "spawn":
                new ProcessBuilder("sh", "-c", "sleep 600; echo", argument).start().waitFor();
                break;
            case "flood":
                while (!System.out.checkError()) {
                    System.out.write(new byte[1 << 20]);
                }
                break;
            case "keep":
                kept = new byte[Integer.parseInt(argument) * 64][1 << 14];
                break;
            case "leak":
                inBackground(Puppet::leak);
                break;
            case "die":
                inBackground(Puppet::die);
                break;
            case "park":
                for (int i = Integer.parseInt(argument); i > 0; i--) {
                    inBackground(LockSupport::park);
                }
                break;
            default:
                break;
        }
    }

    private static void write(String path) {
        try {
            Files.write(Paths.get(path), "profile".getBytes("UTF-8"));
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    /** At most 10 MB of direct buffers a second. */
    private static void leak() {
        for (List<ByteBuffer> buffers = new ArrayList<>(); ; LockSupport.parkNanos(100_000_000)) {
            buffers.add(ByteBuffer.allocateDirect(1 << 20));
        }
    }

    private static void die() {
        LockSupport.parkNanos(300_000_000);
        System.out.println("last words");
        Runtime.getRuntime().halt(42);
    }

    private static void inBackground(Runnable action) {
        Thread thread = new Thread(action);
        thread.setDaemon(true);
        thread.start();
    }
}

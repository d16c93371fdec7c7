package tare.events;

import java.io.DataInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URLConnection;

/** Each instance defines a copy of {@link Payload} of its own. */
public final class PayloadLoader extends ClassLoader {
    private static final String NAME = "tare.events.Payload";
    private static final byte[] BYTES = readClassFile();

    private PayloadLoader() {
    }

    public static Class<?> newCopy() {
        return new PayloadLoader().defineClass(NAME, BYTES, 0, BYTES.length);
    }

    private static byte[] readClassFile() {
        try {
            URLConnection file = PayloadLoader.class.getResource("Payload.class").openConnection();
            byte[] bytes = new byte[file.getContentLength()];
            try (DataInputStream in = new DataInputStream(file.getInputStream())) {
                in.readFully(bytes);
            }
            return bytes;
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}

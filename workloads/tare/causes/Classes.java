package tare.causes;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;

/** Steps that fill metaspace and the code cache, as a framework that generates classes does. */
final class Classes {
    /** Enough for the first compiler tier, which starts at 200. */
    private static final int CALLS_TO_COMPILE = 2000;

    private static final List<Object> KEPT = new ArrayList<>();
    private static volatile int result;

    private Classes() {
    }

    /** Every loader that defines it gets a class, and compiled code, of its own. */
    public static final class Copy implements IntUnaryOperator {
        @Override
        public int applyAsInt(int value) {
            return Integer.toString(value * 31).hashCode() ^ Long.toHexString(value).length();
        }
    }

    private static final class Loader extends ClassLoader {
        Class<?> define(byte[] code) {
            return defineClass(null, code, 0, code.length);
        }
    }

    /** Keeps that many classes alive, until metaspace is full and they are all dropped. */
    static void load(int count) throws IOException {
        byte[] code = readCopy();
        try {
            for (int i = 0; i < count; i++) {
                KEPT.add(new Loader().define(code));
            }
        } catch (OutOfMemoryError e) {
            KEPT.clear();
        }
    }

    /** Runs each of that many new classes until it is compiled. */
    static void compile(int count) throws IOException, ReflectiveOperationException {
        byte[] code = readCopy();
        for (int i = 0; i < count; i++) {
            Object copy = new Loader().define(code).getConstructor().newInstance();
            for (int call = 0; call < CALLS_TO_COMPILE; call++) {
                result = ((IntUnaryOperator) copy).applyAsInt(call);
            }
        }
    }

    private static byte[] readCopy() throws IOException {
        try (InputStream in = Classes.class.getResourceAsStream("Classes$Copy.class")) {
            ByteArrayOutputStream code = new ByteArrayOutputStream();
            for (int next = in.read(); next >= 0; next = in.read()) {
                code.write(next);
            }
            return code.toByteArray();
        }
    }
}

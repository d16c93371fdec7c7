package tare.replay;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;

/** Fills metaspace with classes that are large, so that they take next to nothing of the heap. */
final class Classes extends ClassLoader {
    private static final int CLASS_BYTES = 32 << 10;
    private static final int CODE_BYTES = CLASS_BYTES - 1024;
    private static final int JAVA_8 = 52;
    private static final int PUBLIC = 1;
    private static final int STATIC = 8;
    private static final int TEXT_TAG = 1;
    private static final int CLASS_TAG = 7;
    private static final int RETURN = 0xb1;

    private int count;

    /** Returns how much is left over, which is less than one class. */
    double load(double bytes) throws IOException {
        double left = bytes;
        for (; left >= CLASS_BYTES; left -= CLASS_BYTES) {
            byte[] file = classFile("Filler" + count++);
            defineClass(null, file, 0, file.length);
        }
        return left;
    }

    /** Its one method is a long run of nop. */
    private static byte[] classFile(String name) throws IOException {
        ByteArrayOutputStream file = new ByteArrayOutputStream(CLASS_BYTES);
        DataOutputStream out = new DataOutputStream(file);
        String[] texts = {name, "java/lang/Object", "idle", "()V", "Code"};
        out.writeInt(0xcafebabe);
        writeShorts(out, 0, JAVA_8, texts.length + 3);
        for (String text : texts) {
            out.write(TEXT_TAG);
            out.writeUTF(text);
        }
        out.write(new byte[] {CLASS_TAG, 0, 1, CLASS_TAG, 0, 2});
        writeShorts(out, PUBLIC, 6, 7, 0, 0, 1); // itself, its parent, no interface or field
        writeShorts(out, STATIC, 3, 4, 1, 5); // the method's name, type and Code attribute
        writeShorts(out, 0, CODE_BYTES + 12, 0, 0, 0, CODE_BYTES); // lengths; no stack or local
        out.write(new byte[CODE_BYTES - 1]);
        out.write(RETURN);
        writeShorts(out, 0, 0, 0); // no handler, and no further attribute
        return file.toByteArray();
    }

    private static void writeShorts(DataOutputStream out, int... values) throws IOException {
        for (int value : values) {
            out.writeShort(value);
        }
    }
}

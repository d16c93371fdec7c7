package tare.stress;

/** The room that arrays take in this JVM's heap, which is what its GC log counts. */
final class Footprint {
    static final int REFERENCE_BYTES = layout("ARRAY_OBJECT_INDEX_SCALE");
    static final int HEADER_BYTES = layout("ARRAY_BYTE_BASE_OFFSET");

    private static final long ALIGNMENT = 8;

    private Footprint() {
    }

    static long ofBytes(long length) {
        return (HEADER_BYTES + length + ALIGNMENT - 1) & -ALIGNMENT;
    }

    static long ofReferences(long length) {
        return ofBytes(length * REFERENCE_BYTES);
    }

    private static int layout(String constant) {
        try {
            return Class.forName("sun.misc.Unsafe").getField(constant).getInt(null);
        } catch (ReflectiveOperationException absent) {
            throw new IllegalStateException(absent);
        }
    }
}

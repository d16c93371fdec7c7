package tare.bugs;

import java.nio.ByteBuffer;

/** Uses that many direct buffers of 1 MB, one at a time, and makes little garbage in the heap. */
public final class DirectBuffers {
    private DirectBuffers() {
    }

    public static void main(String[] arguments) {
        for (int left = Integer.parseInt(arguments[0]); left > 0; left--) {
            ByteBuffer.allocateDirect(1 << 20).putInt(left);
        }
    }
}

package tare.service;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.nio.charset.StandardCharsets;
import tare.Worker;

/** One request at a time to {@link Service}. It never blocks and allocates nothing. */
final class Connection {
    private static final String BEFORE_ID = "GET /?";
    private static final int ID_DIGITS = 12;
    private static final byte[] REQUEST = (BEFORE_ID + "000000000000 HTTP/1.1\r\n"
            + "Host: localhost\r\n\r\n").getBytes(StandardCharsets.UTF_8);
    private static final int BYTES_AFTER_ID = "\"}".length();

    private final SocketChannel channel;
    private final ByteBuffer request = ByteBuffer.allocateDirect(REQUEST.length).put(REQUEST);
    private final ByteBuffer response = ByteBuffer.allocateDirect(1024);
    private long dueNs;

    Connection(int port) throws IOException {
        channel = SocketChannel.open(new InetSocketAddress(InetAddress.getLoopbackAddress(), port));
        channel.setOption(StandardSocketOptions.TCP_NODELAY, true).configureBlocking(false);
    }

    void send(long id, long requestDueNs) throws IOException {
        dueNs = requestDueNs;
        request.clear();
        long digits = id;
        for (int i = ID_DIGITS - 1; i >= 0; i--, digits /= 10) {
            request.put(BEFORE_ID.length() + i, (byte) ('0' + digits % 10));
        }
        while (request.hasRemaining()) {
            channel.write(request);
        }
        response.clear();
    }

    long dueNs() {
        return dueNs;
    }

    /** Whether the whole answer has come. It must repeat the request's id. */
    boolean receive() throws IOException {
        if (channel.read(response) < 0) {
            throw new IOException("the server closed a connection");
        }
        int end = response.position();
        if (end == 0 || response.get(end - 1) != '}') {
            return false;
        }
        for (int i = 0; i < ID_DIGITS; i++) {
            Worker.expect("a digit of an answer's id",
                    response.get(end - BYTES_AFTER_ID - ID_DIGITS + i),
                    request.get(BEFORE_ID.length() + i));
        }
        return true;
    }
}

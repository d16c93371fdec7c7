package tare.replay;

import java.util.Random;

/** Objects that stay alive until there are too many, in entries of about 4 KB. */
final class Pool {
    private static final int ENTRY_BYTES = 4096;
    private static final int ARRAY_HEADER_BYTES = 16;
    /** The ring is in chunks, since one array of that length would itself be humongous. */
    private static final int CHUNK = 1024;

    private final Random random = new Random(1);
    private final Node[][] chunks;
    private final int payloadBytes;
    private final int nodes;
    private final int entryBytes;
    private final boolean chained;
    private final double tangledShare;
    private long oldest;
    private long end;
    private double owedBytes;

    private static final class Node {
        Object next;
        byte[] payload;
    }

    /**
     * Bytes are counted as the original JVM laid objects out, so that a JVM with wider references
     * holds as many objects in more room, as it would for the real program.
     */
    Pool(double mostBytes, int objectBytes, int referenceBytes, boolean chained,
            double tangledShare) {
        int nodeBytes = ARRAY_HEADER_BYTES + 2 * referenceBytes;
        payloadBytes = Math.max(0, 2 * objectBytes - nodeBytes - ARRAY_HEADER_BYTES) / 8 * 8;
        int pairBytes = nodeBytes + ARRAY_HEADER_BYTES + payloadBytes
                + (chained ? 0 : referenceBytes);
        nodes = Math.max(1, ENTRY_BYTES / pairBytes);
        entryBytes = nodes * pairBytes + nodeBytes + (chained ? 0 : ARRAY_HEADER_BYTES);
        chunks = new Node[(int) (mostBytes / entryBytes / CHUNK) + 2][];
        this.chained = chained;
        this.tangledShare = chained ? 0 : tangledShare;
    }

    /** Allocates that much, and lets the oldest entries go, or any, to stay within the limit. */
    void add(double bytes, double limitBytes, boolean evictsAtRandom) {
        long limit = (long) (limitBytes / entryBytes);
        for (owedBytes += bytes; owedBytes >= entryBytes; owedBytes -= entryBytes) {
            set(end++, newEntry());
            tangle(get(end - 1));
            trim(limit, evictsAtRandom);
        }
        trim(limit, evictsAtRandom);
    }

    /** Changes references between entries, and allocates nothing. */
    void rewire(int times) {
        for (int i = 0; i < times && end > oldest; i += 2) {
            Node one = get(anyPlace());
            Node other = get(anyPlace());
            Object next = one.next;
            one.next = other.next;
            other.next = next;
        }
    }

    /** Trades objects with other entries, so that a GC which follows them misses the caches. */
    private void tangle(Node entry) {
        for (int i = 0; i < nodes * tangledShare; i++) {
            Node[] row = (Node[]) entry.next;
            Node[] otherRow = (Node[]) get(anyPlace()).next;
            Node node = row[i];
            row[i] = otherRow[i];
            otherRow[i] = node;
            Node other = ((Node[]) get(anyPlace()).next)[i];
            byte[] payload = node.payload;
            node.payload = other.payload;
            other.payload = payload;
        }
    }

    private void trim(long limit, boolean atRandom) {
        while (end - oldest > limit) {
            if (atRandom) {
                set(anyPlace(), get(oldest));
            }
            set(oldest++, null);
        }
    }

    private Node newEntry() {
        Node entry = new Node();
        Node[] row = chained ? null : new Node[nodes];
        entry.next = row;
        for (int i = 0; i < nodes; i++) {
            Node node = new Node();
            node.payload = new byte[payloadBytes];
            if (chained) {
                node.next = entry.next;
                entry.next = node;
            } else {
                row[i] = node;
            }
        }
        return entry;
    }

    private long anyPlace() {
        return oldest + random.nextInt((int) (end - oldest));
    }

    private Node get(long place) {
        return chunks[(int) (place / CHUNK % chunks.length)][(int) (place % CHUNK)];
    }

    private void set(long place, Node entry) {
        int chunk = (int) (place / CHUNK % chunks.length);
        if (chunks[chunk] == null) {
            chunks[chunk] = new Node[CHUNK];
        }
        chunks[chunk][(int) (place % CHUNK)] = entry;
    }
}

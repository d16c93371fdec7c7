import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.StringReader;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Compares `jfr print --json`, on standard input, with a file of tare's JSON lines, token by token.
 * The order of events is free. jq would not do: it rounds every long to a double.
 */
public final class SameEvents {
    private static final String FOREVER = "\"PT2562047788015215H30M7.999999999S";
    /** Long.MAX_VALUE in ns, microseconds (where it overflows) and ms. */
    private static final List<String> OLD_FOREVER = Arrays.asList(
        "\"PT2562047H47M16.854775807S", "\"PT-0.000001S", "\"PT2562047788015H12M55.807S");

    private static boolean isOldTool;

    /** A string's token is its opening quote and its decoded text. */
    private static final class Tokens {
        private final Reader in;
        private final char[] block = new char[1 << 12];
        private int at;
        private int end;

        Tokens(Reader in) {
            this.in = in;
        }

        char read() throws IOException {
            if (at == end) {
                at = 0;
                end = in.read(block);
                if (end < 0) {
                    throw new IOException("the JSON ends early");
                }
            }
            return block[at++];
        }

        String next() throws IOException {
            char c = read();
            while (c <= ' ' || c == ',' || c == ':') {
                c = read();
            }
            StringBuilder token = new StringBuilder().append(c);
            if (c == '"') {
                while ((c = read()) != '"') {
                    token.append(c == '\\' ? escaped() : c);
                }
            } else if ("{}[]".indexOf(c) < 0) {
                while ((c = read()) > ' ' && ",}]".indexOf(c) < 0) {
                    token.append(c);
                }
                at--;
            }
            return token.toString();
        }

        char escaped() throws IOException {
            char c = read();
            if (c == 'u') {
                return (char) Integer.parseInt("" + read() + read() + read() + read(), 16);
            }
            return "\"\\/\b\f\n\r\t".charAt("\"\\/bfnrt".indexOf(c));
        }

        /** Up to `most` tokens of the next object; null at the end of a list. */
        List<String> object(int most) throws IOException {
            List<String> tokens = new ArrayList<>();
            int depth = 0;
            do {
                String token = next();
                tokens.add(token);
                depth += token.equals("{") ? 1 : token.equals("}") ? -1 : 0;
            } while (depth > 0 && tokens.size() < most);
            return tokens.size() > 1 ? tokens : null;
        }
    }

    private SameEvents() {
    }

    /** Takes the major version of the jfr tool, and tare's file. */
    public static void main(String[] arguments) throws IOException {
        isOldTool = Integer.parseInt(arguments[0]) < 21;
        Map<List<String>, List<String>> linesByHead = new HashMap<>();
        int unmatched = 0;
        try (BufferedReader lines = Files.newBufferedReader(Paths.get(arguments[1]))) {
            for (String line; (line = lines.readLine()) != null; unmatched++) {
                List<String> head = new Tokens(new StringReader(line)).object(7);
                linesByHead.computeIfAbsent(head, key -> new ArrayList<>()).add(line);
            }
        }
        System.out.println(unmatched + " events");
        Tokens printed = new Tokens(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        while (!printed.next().equals("[")) {
            continue;
        }
        for (List<String> event; (event = printed.object(Integer.MAX_VALUE)) != null; unmatched--) {
            /* The first seven tokens hold the type and the start time. */
            removeMatch(event, linesByHead.getOrDefault(event.subList(0, 7), new ArrayList<>()));
        }
        if (unmatched != 0) {
            throw new AssertionError("tare has " + unmatched + " events more");
        }
    }

    private static void removeMatch(List<String> theirs, List<String> lines) throws IOException {
        String difference = "tare lacks it";
        for (int i = 0; i < lines.size(); i++) {
            List<String> ours =
                new Tokens(new StringReader(lines.get(i))).object(Integer.MAX_VALUE);
            int at = 0;
            while (at < theirs.size() && same(theirs.get(at), ours.get(at))) {
                at++;
            }
            if (at == theirs.size()) {
                lines.remove(i);
                return;
            }
            difference = theirs.subList(at - 3, at + 1) + " is " + ours.get(at) + " in tare";
        }
        throw new AssertionError(theirs.subList(0, 7) + ": " + difference);
    }

    private static boolean same(String theirs, String ours) {
        if (theirs.equals(ours)) {
            return true;
        }
        if (theirs.startsWith("\"")) {
            /* The tool cannot decode the two surrogates of the JVM's modified UTF-8. */
            return theirs.equals(ours.replaceAll("[\\x{10000}-\\x{10ffff}]", "\ufffd\ufffd"))
                || isOldTool && OLD_FOREVER.contains(theirs) && ours.equals(FOREVER);
        }
        if (theirs.matches("-\\d+") && ours.matches("\\d+")) {
            /* Old tools print an unsigned field as signed. */
            BigInteger wrap = new BigInteger(ours).subtract(new BigInteger(theirs));
            return isOldTool && wrap.bitCount() == 1
                && Arrays.asList(8, 16, 32, 64).contains(wrap.getLowestSetBit());
        }
        return isReal(theirs) && isReal(ours) && sameReal(theirs, ours);
    }

    private static boolean isReal(String token) {
        return token.matches("-?\\d+[.eE].*");
    }

    /** Java may spell a float with a digit more than it needs. */
    private static boolean sameReal(String theirs, String ours) {
        if (new BigDecimal(theirs).precision() <= 9 && new BigDecimal(ours).precision() <= 9
                && Float.toString(Float.parseFloat(theirs)).equals(theirs)) {
            return Float.valueOf(theirs).equals(Float.valueOf(ours));
        }
        return Double.valueOf(theirs).equals(Double.valueOf(ours));
    }
}

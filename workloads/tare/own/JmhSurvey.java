package tare.own;

import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.PatternSyntaxException;
import org.openjdk.jmh.runner.BenchmarkList;
import org.openjdk.jmh.runner.BenchmarkListEntry;
import org.openjdk.jmh.runner.CompilerHints;
import org.openjdk.jmh.runner.format.OutputFormatFactory;
import org.openjdk.jmh.runner.options.VerboseMode;
import org.openjdk.jmh.util.Optional;

/**
 * Asks a jar's own JMH what it holds, and with which flags it would fork this JDK:
 * {@code tare.own.JmhSurvey ANSWER_FILE REGEX}. The answer is records that each end with 0x1E, of a
 * key and its values that each end with a NUL.
 */
public final class JmhSurvey {
    private static final String HINTS_FLAG = "-XX:CompileCommandFile=";

    private final PrintStream out;

    private JmhSurvey(PrintStream out) {
        this.out = out;
    }

    public static void main(String[] args) throws IOException {
        try (PrintStream out = new PrintStream(args[0], "UTF-8")) {
            JmhSurvey survey = new JmhSurvey(out);
            survey.printHints(args[0] + ".hints");
            survey.printBenchmarks(args[1]);
        } catch (NoClassDefFoundError absent) {
            System.err.println("it does not hold JMH; give the whole benchmarks jar, or add JMH to"
                    + " the class path. To time another jar, put its command after --");
            System.exit(1);
        } catch (PatternSyntaxException malformed) {
            System.err.println("benchmark is not a regular expression: " + malformed.getMessage());
            System.exit(1);
        }
    }

    private void print(String key, Collection<String> values) {
        out.print(key + '\0');
        values.forEach(value -> out.print(value + '\0'));
        out.print('\036');
    }

    /** Without them the JIT inlines the harness, and the score is not JMH's. */
    private void printHints(String keptPath) throws IOException {
        List<String> flags = new ArrayList<>();
        CompilerHints.addCompilerHints(flags);
        for (int i = 0; i < flags.size(); i++) {
            if (flags.get(i).startsWith(HINTS_FLAG)) {
                // JMH deletes its own file on exit.
                Files.copy(Paths.get(flags.get(i).substring(HINTS_FLAG.length())),
                        Paths.get(keptPath));
                flags.set(i, HINTS_FLAG + keptPath);
            }
        }
        print("hints", flags);
    }

    private void printBenchmarks(String regex) {
        Set<String> seenInAnotherMode = new HashSet<>();
        for (BenchmarkListEntry entry : BenchmarkList.defaultList().find(
                OutputFormatFactory.createFormatInstance(System.err, VerboseMode.SILENT),
                Collections.singletonList(regex), Collections.emptyList())) {
            if (seenInAnotherMode.add(entry.getUsername())) {
                printBenchmark(entry);
            }
        }
    }

    private void printBenchmark(BenchmarkListEntry entry) {
        int group = Arrays.stream(entry.getThreadGroups()).sum();
        int asked = entry.getThreads().orElse(1);
        // A negative number stands for all or half of the cores.
        int threads = asked < 0 ? asked : Math.max(group, asked);
        print("benchmark", Arrays.asList(entry.getUsername(), String.valueOf(threads),
                entry.getMode().shortLabel()));
        for (Optional<Collection<String>> flags : Arrays.asList(entry.getJvmArgsPrepend(),
                entry.getJvmArgs(), entry.getJvmArgsAppend())) {
            print("flags", flags.orElse(Collections.emptyList()));
        }
        Map<String, String[]> parameters = entry.getParams().orElse(Collections.emptyMap());
        parameters.forEach((name, values) -> print("@" + name, Arrays.asList(values)));
    }
}

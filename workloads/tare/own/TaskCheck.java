package tare.own;

import java.io.File;
import java.io.IOException;
import java.lang.reflect.Modifier;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.JavaCompiler;
import javax.tools.ToolProvider;
import tare.SourceText;

/**
 * Makes sure that {@link Task} can run a user's class, and writes its name into a file:
 * {@code tare.own.TaskCheck ANSWER_FILE CLASS}, or {@code ANSWER_FILE SOURCE.java CLASSES_FOLDER}
 * with that folder on the class path. None of the user's code runs.
 */
public final class TaskCheck {
    private TaskCheck() {
    }

    public static void main(String[] args) throws IOException {
        try {
            Class<?> task = args.length > 2 ? compile(Paths.get(args[1]), Paths.get(args[2]))
                    : load(args[1]);
            check(task);
            Files.write(Paths.get(args[0]), task.getName().getBytes(StandardCharsets.UTF_8));
        } catch (IllegalArgumentException refusal) {
            System.err.println(refusal.getMessage());
            System.exit(1);
        } catch (UnsupportedClassVersionError tooNew) {
            System.err.println("it was compiled for a newer Java; choose a newer JDK");
            System.exit(1);
        } catch (NoClassDefFoundError missing) {
            System.err.println("it needs " + missing.getMessage() + "; add that to the class path");
            System.exit(1);
        }
    }

    private static Class<?> load(String name) {
        try {
            return Class.forName(name, false, TaskCheck.class.getClassLoader());
        } catch (ClassNotFoundException absent) {
            throw new IllegalArgumentException(
                    "it is not on the class path; check the path, and give its package too");
        }
    }

    private static Class<?> compile(Path source, Path classes) throws IOException {
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        if (compiler == null) {
            throw new IllegalArgumentException("this Java has no compiler; use a whole JDK");
        }
        // javac refuses the byte order mark that some editors write.
        String text = new String(Files.readAllBytes(source), StandardCharsets.UTF_8)
                .replaceFirst("^\uFEFF", "");
        if (text.contains("\0")) {
            throw new IllegalArgumentException("it is not UTF-8 text; save it as that");
        }
        List<String> options = Arrays.asList("-d", classes.toString(), "-proc:none", "-nowarn",
                "-Xmaxerrs", "3");
        if (!compiler.getTask(null, null, null, options, null,
                Collections.singleton(new SourceText(source.toString(), text))).call()) {
            throw new IllegalArgumentException("it does not compile");
        }
        return choose(classes, source.getFileName().toString().replaceFirst("\\.[^.]*$", ""));
    }

    /** The top-level class that is named as the file is, or else the only one that is a task. */
    private static Class<?> choose(Path classes, String fileName) throws IOException {
        List<Class<?>> tasks = new ArrayList<>();
        try (Stream<Path> files = Files.walk(classes)) {
            for (Path file : files.filter(Files::isRegularFile).collect(Collectors.toList())) {
                Class<?> found = load(classes.relativize(file).toString()
                        .replaceFirst("\\.class$", "").replace(File.separatorChar, '.'));
                if (found.getEnclosingClass() == null && found.getSimpleName().equals(fileName)) {
                    return found;
                } else if (found.getEnclosingClass() == null && isTask(found)) {
                    tasks.add(found);
                }
            }
        }
        if (tasks.size() != 1) {
            throw new IllegalArgumentException(tasks.size() + " of its classes implement Runnable"
                    + " or Callable; name the file after the one to run");
        }
        return tasks.get(0);
    }

    private static boolean isTask(Class<?> type) {
        return Runnable.class.isAssignableFrom(type) || Callable.class.isAssignableFrom(type);
    }

    private static void check(Class<?> task) {
        if (!isTask(task)) {
            throw new IllegalArgumentException(task.getName() + " must implement Runnable or"
                    + " Callable; to time a program with a main method, put its command after --");
        }
        if (Modifier.isAbstract(task.getModifiers()) || Stream.of(task.getDeclaredConstructors())
                .noneMatch(constructor -> constructor.getParameterCount() == 0)) {
            throw new IllegalArgumentException(task.getName()
                    + " must be a concrete class with a constructor that takes nothing");
        }
    }
}

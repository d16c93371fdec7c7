package tare.programs;

import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.net.URI;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.LongSupplier;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;
import tare.Parameters;
import tare.SourceText;
import tare.Worker;
import tare.Workload;

/** Runs the JDK's own compiler, in memory. An operation compiles one generated class. */
public final class Javac implements Workload {
    private static final List<String> OPTIONS = Collections.singletonList("-proc:none");

    private final JavaCompiler compiler = Objects.requireNonNull(
            ToolProvider.getSystemJavaCompiler(), "this Java has no compiler; use a whole JDK");
    private final GeneratedClass generated;

    public Javac(Parameters parameters) {
        generated =
                new GeneratedClass(parameters.whole("methods"), (long) parameters.number("seed"));
    }

    @Override
    public Worker newWorker() {
        return new Worker() {
            private final Output output = new Output();
            private final List<SourceText> sources = Collections.singletonList(
                    new SourceText(GeneratedClass.NAME + ".java", generated.source()));

            @Override
            protected void step() {
                output.classFile.reset();
                if (!compiler.getTask(null, output, null, OPTIONS, null, sources).call()) {
                    throw new IllegalStateException("the generated class did not compile");
                }
                operations++;
            }

            @Override
            protected boolean hasLongSteps() {
                return true;
            }

            @Override
            protected void verify() throws ReflectiveOperationException {
                Object compiled = new Loader().define(output.classFile.toByteArray())
                        .getConstructor().newInstance();
                expect("the compiled class's answer", ((LongSupplier) compiled).getAsLong(),
                        generated.answer());
            }
        };
    }

    private final class Output extends ForwardingJavaFileManager<JavaFileManager> {
        private final ByteArrayOutputStream classFile = new ByteArrayOutputStream();

        Output() {
            super(compiler.getStandardFileManager(null, null, null));
        }

        @Override
        public JavaFileObject getJavaFileForOutput(Location location, String name,
                JavaFileObject.Kind kind, FileObject sibling) {
            return new SimpleJavaFileObject(URI.create("memory:///" + name), kind) {
                @Override
                public OutputStream openOutputStream() {
                    return classFile;
                }
            };
        }
    }

    private static final class Loader extends ClassLoader {
        Class<?> define(byte[] classFile) {
            return defineClass(null, classFile, 0, classFile.length);
        }
    }
}

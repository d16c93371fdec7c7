package tare.stress;

import java.io.DataInputStream;
import java.io.IOException;
import java.util.function.LongUnaryOperator;
import tare.Parameters;
import tare.Worker;
import tare.Workload;

/** Defines a class in a new loader, calls it and drops it. An operation is one class. */
public final class ClassChurn implements Workload {
    private final Parameters parameters;
    private final byte[] classFile;

    public ClassChurn(Parameters parameters) throws IOException {
        this.parameters = parameters;
        try (DataInputStream file = new DataInputStream(
                ClassChurn.class.getResourceAsStream("ClassChurn$Successor.class"))) {
            classFile = new byte[file.available()];
            file.readFully(classFile);
        }
    }

    @Override
    public Worker newWorker() {
        return new Labourer(parameters) {
            @Override
            protected void step() throws ReflectiveOperationException {
                Object successor = new Loader().define().getConstructor().newInstance();
                labour();
                expect("a new class's answer",
                        ((LongUnaryOperator) successor).applyAsLong(operations), ++operations);
            }
        };
    }

    private final class Loader extends ClassLoader {
        Class<?> define() {
            return defineClass(null, classFile, 0, classFile.length);
        }
    }

    /** The class that is defined again and again. */
    public static final class Successor implements LongUnaryOperator {
        @Override
        public long applyAsLong(long value) {
            return value + 1;
        }
    }
}

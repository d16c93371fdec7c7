import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.security.ProtectionDomain;
import org.springframework.asm.ClassReader;
import org.springframework.asm.ClassVisitor;
import org.springframework.asm.ClassWriter;
import org.springframework.asm.MethodVisitor;
import org.springframework.asm.Opcodes;

/** An agent that weaves a toll of a quarter of its own arithmetic into Known's handler. */
public final class Weaver implements ClassFileTransformer {
    private static volatile long sink = 1;

    public static void premain(String options, Instrumentation instrumentation) {
        instrumentation.addTransformer(new Weaver());
    }

    public static void toll() {
        long value = sink;
        for (long i = Known.ROUNDS / 4; i > 0; i--) {
            value = value * value + i;
        }
        sink = value;
    }

    @Override
    public byte[] transform(ClassLoader loader, String name, Class<?> old, ProtectionDomain domain,
            byte[] bytes) {
        if (!"Known".equals(name)) {
            return null;
        }
        ClassWriter writer = new ClassWriter(0);
        new ClassReader(bytes).accept(new ClassVisitor(Opcodes.ASM9, writer) {
            @Override
            public MethodVisitor visitMethod(int access, String method, String descriptor,
                    String signature, String[] exceptions) {
                MethodVisitor code =
                        super.visitMethod(access, method, descriptor, signature, exceptions);
                return !method.equals("handle") ? code : new MethodVisitor(Opcodes.ASM9, code) {
                    @Override
                    public void visitCode() {
                        super.visitCode();
                        super.visitMethodInsn(Opcodes.INVOKESTATIC, "Weaver", "toll", "()V", false);
                    }
                };
            }
        }, 0);
        return writer.toByteArray();
    }
}

// options: --add-exports=java.base/jdk.internal.org.objectweb.asm=ALL-UNNAMED
// Checks that a NullPointerException has a message, however deeply the null element's index nests.
import static jdk.internal.org.objectweb.asm.Opcodes.*;

import java.lang.invoke.MethodHandles;
import java.lang.reflect.InvocationTargetException;
import jdk.internal.org.objectweb.asm.ClassWriter;
import jdk.internal.org.objectweb.asm.MethodVisitor;

public class NestedNullIndex {
    /** Runs `rows[indices[indices[...0...]]].length`, in the order of javac or else with a shallow stack. */
    static Throwable fail(int depth, boolean asJavac) throws Exception {
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        writer.visit(V17, ACC_PUBLIC, "Nested" + depth, null, "java/lang/Object", null);
        MethodVisitor code = writer.visitMethod(ACC_PUBLIC | ACC_STATIC, "run", "([[I[I)I", null, null);
        code.visitVarInsn(ALOAD, 0);
        for (int level = 0; asJavac && level < depth; level++) code.visitVarInsn(ALOAD, 1);
        code.visitInsn(ICONST_0);
        for (int level = 0; level < depth; level++) {
            if (!asJavac) {
                code.visitVarInsn(ALOAD, 1);
                code.visitInsn(SWAP);
            }
            code.visitInsn(IALOAD);
        }
        code.visitInsn(AALOAD);
        code.visitInsn(ARRAYLENGTH);
        code.visitInsn(IRETURN);
        code.visitMaxs(0, 0);
        Class<?> nested = MethodHandles.lookup().defineClass(writer.toByteArray());
        try {
            nested.getMethod("run", int[][].class, int[].class).invoke(null, new int[1][], new int[1]);
            return null;
        } catch (InvocationTargetException e) {
            return e.getCause();
        }
    }

    static String messageAtEndOfStack(Throwable failure) {
        try {
            return messageAtEndOfStack(failure);
        } catch (StackOverflowError e) {
            return failure.getMessage();
        }
    }

    public static void main(String[] args) throws Exception {
        System.out.println(fail(8, true).getMessage());
        String action = "Cannot read the array length";
        System.out.println(messageAtEndOfStack(fail(2_000, true)).startsWith(action));
        System.out.println(fail(4_000, true).getMessage().startsWith(action));
        System.out.println(fail(3_000, false).getMessage().startsWith(action));
    }
}

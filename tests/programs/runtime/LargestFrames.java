// options: --add-exports=java.base/jdk.internal.org.objectweb.asm=ALL-UNNAMED
// Checks that two of the largest frames keep their locals at the very end of the stack.
import static jdk.internal.org.objectweb.asm.Opcodes.*;

import java.lang.invoke.MethodHandles;
import java.util.function.IntUnaryOperator;
import jdk.internal.org.objectweb.asm.ClassWriter;
import jdk.internal.org.objectweb.asm.Label;
import jdk.internal.org.objectweb.asm.MethodVisitor;

public class LargestFrames {
    static final int LOCALS = 65_534;
    static IntUnaryOperator identity;
    static int triesLeft, wrong;

    /** Its `applyAsInt` calls a method that keeps the number in its last local while it throws. */
    static byte[] makeClass() {
        ClassWriter writer = new ClassWriter(0);
        writer.visit(V1_5, ACC_PUBLIC, "Largest", null, "java/lang/Object", new String[] {"java/util/function/IntUnaryOperator"});
        MethodVisitor code = writer.visitMethod(ACC_PUBLIC, "<init>", "()V", null, null);
        code.visitVarInsn(ALOAD, 0);
        code.visitMethodInsn(INVOKESPECIAL, "java/lang/Object", "<init>", "()V", false);
        code.visitInsn(RETURN);
        code.visitMaxs(1, 1);

        code = writer.visitMethod(ACC_PUBLIC, "applyAsInt", "(I)I", null, null);
        code.visitVarInsn(ILOAD, 1);
        code.visitMethodInsn(INVOKESTATIC, "Largest", "keep", "(I)I", false);
        code.visitInsn(IRETURN);
        code.visitMaxs(1, LOCALS);

        code = writer.visitMethod(ACC_STATIC, "keep", "(I)I", null, null);
        Label start = new Label(), handler = new Label();
        code.visitTryCatchBlock(start, handler, handler, null);
        code.visitVarInsn(ILOAD, 0);
        code.visitVarInsn(ISTORE, LOCALS - 1);
        code.visitLabel(start);
        code.visitInsn(ACONST_NULL);
        code.visitInsn(ATHROW);
        code.visitLabel(handler);
        code.visitInsn(POP);
        code.visitVarInsn(ILOAD, LOCALS - 1);
        code.visitInsn(IRETURN);
        code.visitMaxs(1, LOCALS);
        return writer.toByteArray();
    }

    static void overflow() {
        try {
            overflow();
        } catch (StackOverflowError expected) {
        }
        try {
            if (triesLeft-- > 0 && identity.applyAsInt(7) != 7) wrong++;
        } catch (StackOverflowError expected) {
        }
    }

    /** Each level shifts where the stack ends among the frames of `overflow`. */
    static void shift(int levels) {
        if (levels > 0) shift(levels - 1);
        triesLeft = 20;
        overflow();
    }

    public static void main(String[] args) throws Exception {
        identity = (IntUnaryOperator) MethodHandles.lookup().defineClass(makeClass()).getConstructor().newInstance();
        Thread roomy = new Thread(null, () -> System.out.println(identity.applyAsInt(7)), "roomy", 16 << 20);
        roomy.start();
        roomy.join();
        shift(8);
        System.out.println(wrong + " wrong");
    }
}

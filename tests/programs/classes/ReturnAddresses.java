// options: --add-exports=java.base/jdk.internal.org.objectweb.asm=ALL-UNNAMED
// Checks subroutines whose return addresses do not go straight into one local of their own,
// or are dropped.
import static jdk.internal.org.objectweb.asm.Opcodes.*;

import java.lang.invoke.MethodHandles;
import java.lang.reflect.Method;
import java.util.function.Consumer;
import jdk.internal.org.objectweb.asm.ClassWriter;
import jdk.internal.org.objectweb.asm.Label;
import jdk.internal.org.objectweb.asm.MethodVisitor;

public class ReturnAddresses {
    static int made;

    /** The result has 10 if the outer subroutine was returned to, and 1 for the method itself. */
    static void run(String title, Consumer<MethodVisitor> outerStart, Consumer<MethodVisitor> innerBody)
            throws Exception {
        ClassWriter writer = new ClassWriter(0);
        writer.visit(V1_4, ACC_PUBLIC, "Made" + made++, null, "java/lang/Object", null);
        MethodVisitor code = writer.visitMethod(ACC_PUBLIC | ACC_STATIC, "run", "(I)I", null, null);
        Label outer = new Label(), inner = new Label();
        code.visitJumpInsn(JSR, outer);
        code.visitIincInsn(0, 1);
        code.visitVarInsn(ILOAD, 0);
        code.visitInsn(IRETURN);
        code.visitLabel(outer);
        outerStart.accept(code);
        code.visitJumpInsn(JSR, inner);
        code.visitIincInsn(0, 10);
        code.visitVarInsn(RET, 1);
        code.visitLabel(inner);
        innerBody.accept(code);
        code.visitMaxs(3, 4);
        Method run = MethodHandles.lookup().defineClass(writer.toByteArray()).getMethod("run", int.class);
        int sum = 0;
        for (int i = 0; i < 200; i++) sum += (int) run.invoke(null, 0);
        System.out.println(title + ": " + run.invoke(null, 0) + " " + run.invoke(null, 100) + " " + sum);
    }

    static void store(MethodVisitor code, int... locals) { for (int local : locals) code.visitVarInsn(ASTORE, local); }

    public static void main(String[] args) throws Exception {
        run("kept twice", code -> store(code, 1), code -> {
            code.visitInsn(DUP);
            store(code, 2, 3);
            code.visitVarInsn(RET, 2);
        });
        run("both stored by the inner one", code -> {}, code -> {
            store(code, 2, 1);
            code.visitVarInsn(RET, 2);
        });
        run("swapped, and both left at once", code -> {}, code -> {
            code.visitInsn(SWAP);
            store(code, 2, 1);
            code.visitVarInsn(RET, 2);
        });
        loopByJsr();
        manyInARow();
    }

    /** Forty times `try { try {} finally { x += 100 / (x % 7); } } catch (Throwable t) { x++; }`. */
    static void manyInARow() throws Exception {
        ClassWriter writer = new ClassWriter(0);
        writer.visit(V1_4, ACC_PUBLIC, "Row", null, "java/lang/Object", null);
        MethodVisitor code = writer.visitMethod(ACC_PUBLIC | ACC_STATIC, "run", "(I)I", null, null);
        for (int i = 0; i < 40; i++) {
            Label start = new Label(), subroutine = new Label(), caught = new Label(), next = new Label();
            code.visitTryCatchBlock(start, caught, caught, null);
            code.visitLabel(start);
            code.visitJumpInsn(JSR, subroutine);
            code.visitJumpInsn(GOTO, next);
            code.visitLabel(subroutine);
            store(code, 1);
            code.visitVarInsn(ILOAD, 0);
            code.visitIntInsn(BIPUSH, 100);
            code.visitVarInsn(ILOAD, 0);
            code.visitIntInsn(BIPUSH, 7);
            for (int opcode : new int[] {IREM, IDIV, IADD}) code.visitInsn(opcode);
            code.visitVarInsn(ISTORE, 0);
            code.visitVarInsn(RET, 1);
            code.visitLabel(caught);
            code.visitInsn(POP);
            code.visitIincInsn(0, 1);
            code.visitLabel(next);
        }
        code.visitVarInsn(ILOAD, 0);
        code.visitInsn(IRETURN);
        code.visitMaxs(4, 2);
        Method run = MethodHandles.lookup().defineClass(writer.toByteArray()).getMethod("run", int.class);
        int sum = 0;
        for (int i = 0; i < 200; i++) sum += (int) run.invoke(null, i);
        System.out.println("forty in a row: " + sum);
    }

    public static volatile boolean started, stopped;

    /** A loop whose only jump backwards is a jsr must still stop for the collector. */
    static void loopByJsr() throws Exception {
        ClassWriter writer = new ClassWriter(0);
        writer.visit(V1_4, ACC_PUBLIC, "Looping", null, "java/lang/Object", null);
        MethodVisitor code = writer.visitMethod(ACC_PUBLIC | ACC_STATIC, "run", "()V", null, null);
        Label subroutine = new Label(), test = new Label(), end = new Label();
        code.visitJumpInsn(GOTO, test);
        code.visitLabel(subroutine);
        code.visitInsn(POP);
        code.visitInsn(ICONST_1);
        code.visitFieldInsn(PUTSTATIC, "ReturnAddresses", "started", "Z");
        code.visitLabel(test);
        code.visitFieldInsn(GETSTATIC, "ReturnAddresses", "stopped", "Z");
        code.visitJumpInsn(IFNE, end);
        code.visitJumpInsn(JSR, subroutine);
        code.visitLabel(end);
        code.visitInsn(RETURN);
        code.visitMaxs(1, 0);
        Method run = MethodHandles.lookup().defineClass(writer.toByteArray()).getMethod("run");
        new Thread(() -> {
            while (!started) Thread.yield();
            System.gc();
            stopped = true;
        }).start();
        run.invoke(null);
        System.out.println("the loop let the collector run");
    }
}

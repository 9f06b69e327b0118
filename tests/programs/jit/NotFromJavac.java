// options: --add-exports=java.base/jdk.internal.org.objectweb.asm=ALL-UNNAMED
// Checks bytecode that verifies but that javac never writes: given-up stack slots, final fields
// that are written again, unlocks that match no lock, and an int that is passed for a short.
import static jdk.internal.org.objectweb.asm.Opcodes.*;

import java.lang.invoke.MethodHandles;
import java.util.function.Consumer;
import java.util.function.IntUnaryOperator;
import jdk.internal.org.objectweb.asm.ClassWriter;
import jdk.internal.org.objectweb.asm.Label;
import jdk.internal.org.objectweb.asm.MethodVisitor;

public class NotFromJavac {
    static final String OBJECT = "java/lang/Object";

    static void emit(MethodVisitor code, int... opcodes) { for (int opcode : opcodes) code.visitInsn(opcode); }

    static void method(ClassWriter writer, int access, String name, String descriptor, Consumer<MethodVisitor> body) {
        MethodVisitor code = writer.visitMethod(access, name, descriptor, null, null);
        body.accept(code);
        code.visitMaxs(6, 3);
    }

    /** Returns what `call` makes of `this`, perhaps with the method's lock given up meanwhile. */
    static void synchronizedMethod(ClassWriter writer, String name, boolean unlocks, Consumer<MethodVisitor> call) {
        method(writer, ACC_SYNCHRONIZED, name, "()I", code -> {
            code.visitVarInsn(ALOAD, 0);
            if (unlocks) emit(code, DUP, DUP, MONITOREXIT);
            call.accept(code);
            if (unlocks) emit(code, SWAP, MONITORENTER);
            emit(code, IRETURN);
        });
    }

    static void construct(MethodVisitor code, String type, String descriptor) {
        code.visitMethodInsn(INVOKESPECIAL, type, "<init>", descriptor, false);
    }

    /** Sums what a class of version 52 with this `applyAsInt` gives, and counts what it throws. */
    static void run(String title, Consumer<ClassWriter> members, Consumer<MethodVisitor> apply) throws Exception {
        ClassWriter writer = new ClassWriter(0);
        writer.visit(V1_8, ACC_PUBLIC, "Made", null, OBJECT, new String[] {"java/util/function/IntUnaryOperator"});
        method(writer, ACC_PUBLIC, "<init>", "()V", code -> {
            code.visitVarInsn(ALOAD, 0);
            construct(code, OBJECT, "()V");
            emit(code, RETURN);
        });
        members.accept(writer);
        method(writer, ACC_PUBLIC, "applyAsInt", "(I)I", apply);
        var made = (IntUnaryOperator) MethodHandles.lookup().defineHiddenClass(writer.toByteArray(), true)
            .lookupClass().getConstructor().newInstance();
        long sum = 0, thrown = 0;
        for (int i = 0; i < 30_000; i++) {
            try {
                sum += made.applyAsInt(i);
            } catch (IllegalMonitorStateException e) {
                thrown++;
            }
        }
        System.out.println(title + ": " + sum + ", " + thrown + " thrown");
    }

    public static void main(String[] args) throws Exception {
        run("a long or two ints below a string", writer -> {}, code -> {
            Label ints = new Label(), join = new Label();
            code.visitVarInsn(ILOAD, 1);
            emit(code, ICONST_1, IAND);
            code.visitJumpInsn(IFEQ, ints);
            emit(code, LCONST_0);
            code.visitLdcInsn("long");
            code.visitJumpInsn(GOTO, join);
            code.visitLabel(ints);
            code.visitFrame(F_SAME, 0, null, 0, null);
            emit(code, ICONST_1, ICONST_2);
            code.visitLdcInsn("two ints");
            code.visitLabel(join);
            code.visitFrame(F_FULL, 0, null, 3, new Object[] {TOP, TOP, "java/lang/String"});
            code.visitMethodInsn(INVOKEVIRTUAL, "java/lang/String", "length", "()I", false);
            emit(code, IRETURN);
        });
        run("a static final that counts", writer -> writer.visitField(ACC_STATIC | ACC_FINAL, "count", "I", null, null), code -> {
            code.visitFieldInsn(GETSTATIC, "Made", "count", "I");
            emit(code, ICONST_1, IADD, DUP);
            code.visitFieldInsn(PUTSTATIC, "Made", "count", "I");
            emit(code, IRETURN);
        });
        run("a hidden class's final that counts", writer -> writer.visitField(ACC_FINAL, "count", "I", null, null), code -> {
            code.visitVarInsn(ALOAD, 0);
            emit(code, DUP);
            code.visitFieldInsn(GETFIELD, "Made", "count", "I");
            emit(code, ICONST_1, IADD, DUP_X1);
            code.visitFieldInsn(PUTFIELD, "Made", "count", "I");
            emit(code, IRETURN);
        });
        run("an unlock too many", writer -> {}, code -> {
            code.visitTypeInsn(NEW, OBJECT);
            emit(code, DUP);
            construct(code, OBJECT, "()V");
            emit(code, DUP, DUP, MONITORENTER, MONITOREXIT, MONITOREXIT, ICONST_1, IRETURN);
        });
        Short.valueOf((short) 0); // Its cache must exist for the compiler to treat it specially.
        run("an int boxed as a short", writer -> {}, code -> {
            code.visitVarInsn(ILOAD, 1);
            emit(code, ICONST_4, ISHL);
            code.visitMethodInsn(INVOKESTATIC, "java/lang/Short", "valueOf", "(S)Ljava/lang/Short;", false);
            code.visitMethodInsn(INVOKEVIRTUAL, "java/lang/Short", "intValue", "()I", false);
            emit(code, IRETURN);
        });
        for (boolean outerUnlocks : new boolean[] {true, false}) {
            run("a lock given up by the " + (outerUnlocks ? "caller" : "callee"), writer -> {
                synchronizedMethod(writer, "inner", !outerUnlocks,
                    code -> code.visitMethodInsn(INVOKESTATIC, "java/lang/Thread", "holdsLock", "(Ljava/lang/Object;)Z", false));
                synchronizedMethod(writer, "outer", outerUnlocks,
                    code -> code.visitMethodInsn(INVOKEVIRTUAL, "Made", "inner", "()I", false));
            }, code -> {
                code.visitVarInsn(ALOAD, 0);
                code.visitMethodInsn(INVOKEVIRTUAL, "Made", "outer", "()I", false);
                emit(code, IRETURN);
            });
        }
    }
}

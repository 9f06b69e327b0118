// options: --add-exports=java.base/jdk.internal.org.objectweb.asm=ALL-UNNAMED
// Checks that an object which invokespecial passes to an interface's method, and which lacks that
// interface, is not taken for its only implementor.
import static jdk.internal.org.objectweb.asm.Opcodes.*;

import java.lang.invoke.MethodHandles;
import java.lang.reflect.Method;
import jdk.internal.org.objectweb.asm.ClassWriter;
import jdk.internal.org.objectweb.asm.MethodVisitor;

public class ForeignReceiver {
    public interface Sized { int size(); }

    public static class Named implements Sized {
        String name = "named";
        public int size() { return name.length(); }
    }

    static class Foreign { int notAName = 0x7ffffff1; }

    public static void main(String[] args) throws Exception {
        // interface Face extends Sized { private int own() { return size(); } static int call(Object o) { return o.own(); } }
        ClassWriter face = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        face.visit(V1_8, ACC_PUBLIC | ACC_INTERFACE | ACC_ABSTRACT, "Face", null, "java/lang/Object", new String[] {"ForeignReceiver$Sized"});
        MethodVisitor code = face.visitMethod(ACC_PRIVATE, "own", "()I", null, null);
        for (int i = 0; i < 1000; i++) code.visitInsn(NOP); // Too big to inline.
        code.visitVarInsn(ALOAD, 0);
        code.visitMethodInsn(INVOKEINTERFACE, "Face", "size", "()I", true);
        code.visitInsn(IRETURN);
        code.visitMaxs(0, 0);
        code = face.visitMethod(ACC_PUBLIC | ACC_STATIC, "call", "(Ljava/lang/Object;)I", null, null);
        code.visitVarInsn(ALOAD, 0);
        code.visitMethodInsn(INVOKESPECIAL, "Face", "own", "()I", true);
        code.visitInsn(IRETURN);
        code.visitMaxs(0, 0);
        Method call = MethodHandles.lookup().defineClass(face.toByteArray()).getMethod("call", Object.class);

        ClassWriter only = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        only.visit(V1_8, ACC_PUBLIC, "Only", null, "ForeignReceiver$Named", new String[] {"Face"});
        code = only.visitMethod(ACC_PUBLIC, "<init>", "()V", null, null);
        code.visitVarInsn(ALOAD, 0);
        code.visitMethodInsn(INVOKESPECIAL, "ForeignReceiver$Named", "<init>", "()V", false);
        code.visitInsn(RETURN);
        code.visitMaxs(0, 0);
        Object proper = MethodHandles.lookup().defineClass(only.toByteArray()).getConstructor().newInstance();

        long sum = 0;
        for (int i = 0; i < 100_000; i++) sum += (int) call.invoke(null, proper);
        System.out.println(sum);
        try {
            System.out.println(call.invoke(null, new Foreign()));
        } catch (ReflectiveOperationException e) {
            System.out.println("refused: " + (e.getCause() instanceof IncompatibleClassChangeError));
        }
    }
}

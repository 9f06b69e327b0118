// options: --add-exports=java.base/jdk.internal.org.objectweb.asm=ALL-UNNAMED
// Checks that an interface cannot call Object's protected clone, which would copy any Cloneable.
import static jdk.internal.org.objectweb.asm.Opcodes.*;

import java.lang.invoke.MethodHandles;
import java.lang.reflect.InvocationTargetException;
import java.util.ArrayList;
import jdk.internal.org.objectweb.asm.ClassWriter;
import jdk.internal.org.objectweb.asm.MethodVisitor;

public class InterfaceClones {
    public static void main(String[] args) throws Exception {
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        writer.visit(V1_8, ACC_PUBLIC | ACC_INTERFACE | ACC_ABSTRACT, "Copier", null, "java/lang/Object", null);
        MethodVisitor code = writer.visitMethod(ACC_PUBLIC | ACC_STATIC, "copy",
            "(Ljava/util/ArrayList;)Ljava/lang/Object;", null, null);
        code.visitVarInsn(ALOAD, 0);
        code.visitMethodInsn(INVOKESPECIAL, "java/lang/Object", "clone", "()Ljava/lang/Object;", false);
        code.visitInsn(ARETURN);
        code.visitMaxs(0, 0);
        Class<?> copier = MethodHandles.lookup().defineClass(writer.toByteArray());
        try {
            System.out.println(copier.getMethod("copy", ArrayList.class).invoke(null, new ArrayList<>()));
        } catch (InvocationTargetException e) {
            System.out.println(e.getCause().getClass().getName());
        }
    }
}

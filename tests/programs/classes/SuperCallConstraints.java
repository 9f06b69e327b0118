// options: --add-exports=java.base/jdk.internal.org.objectweb.asm=ALL-UNNAMED
// Checks that a super call obeys loader constraints when it selects a method that does not override
// the one that it resolved.
import static jdk.internal.org.objectweb.asm.Opcodes.*;

import java.util.function.Consumer;
import jdk.internal.org.objectweb.asm.ClassWriter;
import jdk.internal.org.objectweb.asm.MethodVisitor;

public class SuperCallConstraints {
    static class Loader extends ClassLoader {
        Loader(ClassLoader parent) { super(parent); }

        Class<?> define(String name, String parent, int access, String method, String descriptor,
                Consumer<MethodVisitor> body) {
            ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
            writer.visit(V1_8, ACC_PUBLIC | ACC_SUPER, name, null, parent, null);
            MethodVisitor code = writer.visitMethod(ACC_PUBLIC, "<init>", "()V", null, null);
            code.visitVarInsn(ALOAD, 0);
            code.visitMethodInsn(INVOKESPECIAL, parent, "<init>", "()V", false);
            code.visitInsn(RETURN);
            code.visitMaxs(0, 0);
            code = writer.visitMethod(access, method, descriptor, null, null);
            body.accept(code);
            code.visitInsn(RETURN);
            code.visitMaxs(0, 0);
            byte[] bytes = writer.toByteArray();
            return defineClass(name, bytes, 0, bytes.length);
        }
    }

    public static void main(String[] args) throws Exception {
        Loader top = new Loader(null), middle = new Loader(top);
        Class<?> shared = top.define("Gift", "java/lang/Object", 0, "open", "()V", code -> {});
        middle.define("Gift", "java/lang/Object", 0, "open", "()V", code -> {});
        top.define("Top", "java/lang/Object", ACC_PUBLIC, "take", "(LGift;)V", code -> {});
        middle.define("Middle", "Top", ACC_PRIVATE, "take", "(LGift;)V", code -> {});
        Loader bottom = new Loader(middle) {
            @Override protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
                return name.equals("Gift") ? shared : super.loadClass(name, resolve);
            }
        };
        Class<?> caller = bottom.define("Bottom", "Middle", ACC_PUBLIC, "give", "()V", code -> {
            code.visitVarInsn(ALOAD, 0);
            code.visitTypeInsn(NEW, "Gift");
            code.visitInsn(DUP);
            code.visitMethodInsn(INVOKESPECIAL, "Gift", "<init>", "()V", false);
            code.visitMethodInsn(INVOKESPECIAL, "Top", "take", "(LGift;)V", false);
        });
        try {
            caller.getMethod("give").invoke(caller.getConstructor().newInstance());
            System.out.println("Middle took a Gift of another loader");
        } catch (java.lang.reflect.InvocationTargetException e) {
            System.out.println(e.getCause().getClass().getName());
        }
    }
}

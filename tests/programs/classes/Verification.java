// options: --add-exports=java.base/jdk.internal.org.objectweb.asm=ALL-UNNAMED
// Unsafe bytecode is refused, by the right verifier for its version; and only those classes load
// that a subtype question needs.
import static jdk.internal.org.objectweb.asm.Opcodes.*;

import java.lang.invoke.MethodHandles;
import java.util.*;
import java.util.function.Consumer;
import jdk.internal.org.objectweb.asm.*;

public class Verification {
    static final String OBJECT = "java/lang/Object";

    public static class Base {}
    public static class Derived extends Base {}
    public interface Face {}

    static class Loader extends ClassLoader {
        final List<String> asked = new ArrayList<>();

        @Override protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            if (!name.startsWith("java.")) asked.add(name);
            return super.loadClass(name, resolve);
        }
        Class<?> define(byte[] bytes) { return defineClass(null, bytes, 0, bytes.length); }
    }

    static byte[] assemble(int version, String superName, String name, String type, Consumer<MethodVisitor> code) {
        ClassWriter writer = new ClassWriter(0);
        writer.visit(version, ACC_PUBLIC | ACC_SUPER, "Subject", null, superName, null);
        writer.visitField(0, "own", "I", null, null);
        MethodVisitor method = writer.visitMethod(name.equals("f") ? ACC_STATIC : 0, name, type, null, null);
        code.accept(method);
        method.visitMaxs(3, 3);
        return writer.toByteArray();
    }

    static String headline(Throwable error) {
        return error.getClass().getSimpleName() + ": " + error.getMessage().lines().findFirst().get();
    }

    static void check(String title, int version, String superName, String name, String type, Consumer<MethodVisitor> code) {
        Loader loader = new Loader();
        Class<?> subject = loader.define(assemble(version, superName, name, type, code));
        String outcome = "verified";
        for (int attempt = 0; attempt < 2; attempt++) {
            try {
                subject.getFields();
                if (!outcome.equals("verified")) outcome = "verified at the second attempt";
            } catch (LinkageError error) {
                outcome = headline(error);
            }
        }
        System.out.println(title + ": " + outcome + " " + loader.asked);
    }

    static void check(String title, String type, Consumer<MethodVisitor> code) { check(title, V17, OBJECT, "f", type, code); }

    static Consumer<MethodVisitor> plain(int... opcodes) {
        return m -> { for (int opcode : opcodes) m.visitInsn(opcode); };
    }
    static Consumer<MethodVisitor> withFirst(int load, int... opcodes) {
        return m -> { m.visitVarInsn(load, 0); plain(opcodes).accept(m); };
    }
    static Consumer<MethodVisitor> callOnFirst(int opcode, String owner, String name, String type) {
        return m -> {
            m.visitVarInsn(ALOAD, 0);
            m.visitMethodInsn(opcode, owner, name, type, false);
            m.visitInsn(RETURN);
        };
    }

    public static void main(String[] args) throws Exception {
        check("underflow", "()V", plain(POP, RETURN));
        check("overflow", "()V", plain(LCONST_0, LCONST_0, RETURN));
        check("half a long", "()V", plain(LCONST_0, POP, RETURN));
        check("falls off", "()V", plain(NOP));
        check("dead code", "()V", plain(RETURN, RETURN));
        check("int as reference", "(I)V", withFirst(ALOAD, RETURN));
        check("wrong array", "([J)I", withFirst(ALOAD, ICONST_0, IALOAD, IRETURN));
        check("no result", "()I", plain(RETURN));

        String base = "LVerification$Base;", derived = "LVerification$Derived;";
        Consumer<MethodVisitor> identity = withFirst(ALOAD, ARETURN);
        check("upcast", "(" + derived + ")" + base, identity);
        check("downcast", "(" + base + ")" + derived, identity);
        check("arrays", "([[" + derived + ")[[" + base, identity);
        check("to Object", "(LAbsent;)Ljava/lang/Object;", identity);
        check("to an interface", "(LAbsent;)LVerification$Face;", identity);
        check("array to an interface", "([I)LVerification$Face;", identity);
        check("array to Cloneable", "([I)Ljava/lang/Cloneable;", identity);
        check("absent", "(LAbsent;)" + base, identity);

        Consumer<MethodVisitor> clone = callOnFirst(INVOKEVIRTUAL, OBJECT, "clone", "()Ljava/lang/Object;");
        check("own clone", "(LSubject;)V", clone);
        check("array's clone", "([I)V", clone);
        check("another's clone", "(Ljava/lang/String;)V", clone);
        check("protected constructor", V17, "java/lang/ClassLoader", "f", "()V", m -> {
            m.visitTypeInsn(NEW, "java/lang/ClassLoader");
            m.visitMethodInsn(INVOKESPECIAL, "java/lang/ClassLoader", "<init>", "()V", false);
            m.visitInsn(RETURN);
        });
        check("special call of a stranger", V17, OBJECT, "g", "()V", callOnFirst(INVOKESPECIAL, "java/lang/Thread", "run", "()V"));

        Consumer<MethodVisitor> callSuper = callOnFirst(INVOKESPECIAL, OBJECT, "<init>", "()V");
        check("no super()", V17, OBJECT, "<init>", "()V", plain(RETURN));
        check("grandparent's constructor", V17, "java/lang/Thread", "<init>", "()V", callSuper);
        check("constructed twice", "(Ljava/lang/Object;)V", callSuper);
        check("own field before super()", V17, OBJECT, "<init>", "()V", withFirst(ALOAD, ICONST_0)
                .andThen(m -> m.visitFieldInsn(PUTFIELD, "Subject", "own", "I")).andThen(callSuper));

        Consumer<MethodVisitor> withoutFrames = m -> {
            Label end = new Label();
            m.visitJumpInsn(GOTO, end);
            m.visitLabel(end);
            m.visitInsn(RETURN);
        };
        Consumer<MethodVisitor> subroutine = m -> {
            Label body = new Label();
            m.visitJumpInsn(JSR, body);
            m.visitInsn(RETURN);
            m.visitLabel(body);
            m.visitVarInsn(ASTORE, 0);
            m.visitVarInsn(RET, 0);
        };
        for (int version : new int[] {V1_5, V1_6, V1_7}) {
            check("no frames " + version, version, OBJECT, "f", "()V", withoutFrames);
            check("subroutine " + version, version, OBJECT, "f", "()V", subroutine);
            check("float as int " + version, version, OBJECT, "f", "()I", plain(FCONST_0, IRETURN));
            check("downcast " + version, version, OBJECT, "f", "(" + base + ")" + derived, identity);
            check("another's clone " + version, version, OBJECT, "f", "(Ljava/lang/String;)V", clone);
        }

        // In a descriptor, a hidden class's name means some other class.
        for (String result : List.of("Ljava/lang/Object;", "LSubject;")) {
            try {
                MethodHandles.lookup().defineHiddenClass(assemble(V17, OBJECT, "g", "()" + result, identity), true);
                System.out.println("hidden: verified");
            } catch (LinkageError error) {
                System.out.println("hidden: " + headline(error));
            }
        }
    }
}

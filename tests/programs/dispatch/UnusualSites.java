// options: --add-exports=java.base/jdk.internal.org.objectweb.asm=ALL-UNNAMED
// Call sites that javac would not write. A lambda whose types do not fit must be refused, however
// it is linked; one that merely looks odd must work.
import static jdk.internal.org.objectweb.asm.Opcodes.*;

import java.lang.invoke.*;
import java.lang.reflect.*;
import java.util.*;
import jdk.internal.org.objectweb.asm.*;
import jdk.internal.org.objectweb.asm.Type;

public class UnusualSites {
    static final String OBJECT = "Ljava/lang/Object;", STRING = "Ljava/lang/String;";
    static final String FUNCTION = "Ljava/util/function/Function;", ERASED = "(" + OBJECT + ")" + OBJECT;

    static Handle bootstrap(Class<?> owner, String name) {
        Method method = Arrays.stream(owner.getMethods()).filter(m -> m.getName().equals(name)).findAny().get();
        return new Handle(H_INVOKESTATIC, Type.getInternalName(owner), name, Type.getMethodDescriptor(method), false);
    }

    /** Runs one invokedynamic instruction, in a hidden class. */
    static Object call(String name, String type, Handle bootstrap, Object[] constants, Object... operands) throws Exception {
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        writer.visit(V17, ACC_PUBLIC, "Caller", null, "java/lang/Object", null);
        MethodVisitor code = writer.visitMethod(ACC_PUBLIC | ACC_STATIC, "call", type, null, null);
        int slot = 0;
        for (Type parameter : Type.getArgumentTypes(type)) {
            code.visitVarInsn(parameter.getOpcode(ILOAD), slot);
            slot += parameter.getSize();
        }
        code.visitInvokeDynamicInsn(name, type, bootstrap, constants);
        code.visitInsn(ARETURN);
        code.visitMaxs(0, 0);
        Class<?> caller = MethodHandles.lookup().defineHiddenClass(writer.toByteArray(), true).lookupClass();
        try {
            return caller.getDeclaredMethods()[0].invoke(null, operands);
        } catch (InvocationTargetException e) {
            return e.getCause().getClass().getSimpleName();
        }
    }

    @SuppressWarnings("unchecked")
    static void lambda(String title, String type, Handle target, String instantiated, Object argument, Object... captured)
            throws Exception {
        Object[] constants = {Type.getType(ERASED), target, Type.getType(instantiated)};
        Object result = call("apply", type, bootstrap(LambdaMetafactory.class, "metafactory"), constants, captured);
        try {
            if (result instanceof java.util.function.Function function) result = function.apply(argument);
        } catch (RuntimeException e) {
            result = e.getClass().getSimpleName();
        }
        System.out.println(title + ": " + result);
    }

    static void concat(String type, Object[] constants, Object... operands) throws Exception {
        System.out.println(call("concat", type, bootstrap(StringConcatFactory.class, "makeConcatWithConstants"), constants, operands));
    }

    static Object[] list(Object... values) { return values; }

    public static void main(String[] args) throws Exception {
        Handle length = new Handle(H_INVOKEVIRTUAL, "java/lang/String", "length", "()I", false);
        Handle concat = new Handle(H_INVOKEVIRTUAL, "java/lang/String", "concat", "(" + STRING + ")" + STRING, false);
        Handle abs = new Handle(H_INVOKESTATIC, "java/lang/Math", "abs", "(I)I", false);
        String plain = "()" + FUNCTION, ofString = "(" + STRING + ")" + OBJECT;
        lambda("valid", plain, length, ofString, "four");
        lambda("wrong argument", plain, length, ofString, 4);
        lambda("receiver too wide", plain, length, ERASED, 4);
        lambda("argument too wide", "(" + STRING + ")" + FUNCTION, concat, ERASED, 4, "a");
        lambda("captured too wide", "(" + OBJECT + ")" + FUNCTION, concat, ofString, "b", 4);
        lambda("captured primitive", "(I)" + FUNCTION, concat, ofString, "b", 4);
        lambda("too few", plain, concat, ofString, "b");
        lambda("narrowing", plain, abs, "(Ljava/lang/Long;)" + OBJECT, -4L);
        lambda("widening", plain, abs, "(Ljava/lang/Byte;)" + OBJECT, (byte) -4);
        lambda("wrong box", plain, length, "(" + STRING + ")Ljava/lang/Long;", "four");
        lambda("not an interface", "()" + STRING, length, ofString, "four");
        lambda("void for a result", plain, new Handle(H_INVOKEVIRTUAL, "java/lang/String", "notify", "()V", false), ofString, "");
        lambda("not static", plain, new Handle(H_INVOKESTATIC, "java/lang/String", "length", "()I", false), ofString, "");
        lambda("absent", plain, new Handle(H_INVOKESTATIC, "java/lang/String", "absent", "()I", false), ofString, "");
        lambda("private", plain, new Handle(H_INVOKEVIRTUAL, "java/lang/String", "isLatin1", "()Z", false), ofString, "");

        Object silent = new Object() { @Override public String toString() { return null; } };
        concat("()" + STRING, list("only text"));
        concat("()" + STRING, list(""));
        concat("(" + OBJECT + ")" + STRING, list("\1"), silent);
        concat("(" + OBJECT + ")" + STRING, list("\1!"), List.of(1));
        concat("(" + OBJECT + "I" + OBJECT + ")" + STRING, list("\1\2\1\2\1", "", "\1"), silent, 2, null);
        concat("(I)" + STRING, list("\2\1", 2.5), 1);
        concat("(I)" + OBJECT, list("<\1>"), 1);
        concat("(I)" + STRING, list("\1\1"), 1);
        concat("(I)" + STRING, list("none"), 1);
        concat("(I)" + STRING, list("\1\2"), 1);
        concat("(I)Ljava/lang/Integer;", list("\1"), 1);
        concat("(" + "F".repeat(200) + ")" + STRING, list("\1".repeat(200)), Collections.nCopies(200, 1f).toArray());
        concat("(" + "J".repeat(101) + ")" + STRING, list("\1".repeat(101)), Collections.nCopies(101, 1L).toArray());
    }
}

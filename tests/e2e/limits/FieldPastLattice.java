import static jdk.internal.org.objectweb.asm.Opcodes.*;

import java.lang.invoke.MethodHandles;
import jdk.internal.org.objectweb.asm.ClassWriter;

/** A field of a superclass is looked for in the interfaces first, through which 2^40 paths lead. */
public class FieldPastLattice {
    public static int field = 7;

    static Class<?> define(int access, String name, String superclass, String[] interfaces) throws Exception {
        ClassWriter writer = new ClassWriter(0);
        writer.visit(V1_8, ACC_PUBLIC | ACC_ABSTRACT | access, name, null, superclass, interfaces);
        return MethodHandles.lookup().defineClass(writer.toByteArray());
    }

    public static void main(String[] args) throws Throwable {
        String[] above = {};
        for (int depth = 0; depth < 40; depth++) {
            String[] layer = {"Left" + depth, "Right" + depth};
            for (String name : layer) define(ACC_INTERFACE, name, "java/lang/Object", above);
            above = layer;
        }
        Class<?> bottom = define(0, "Bottom", "FieldPastLattice", above);
        System.out.println((int) MethodHandles.lookup().findStaticGetter(bottom, "field", int.class).invokeExact());
    }
}

// options: --add-exports=java.base/jdk.internal.org.objectweb.asm=ALL-UNNAMED -Xbatch
// Checks that compiled code, as it samples the receivers that pass its guards, lets none into the
// inline cache that lacks the interface which the call names.
import static jdk.internal.org.objectweb.asm.Opcodes.*;

import java.lang.invoke.MethodHandles;
import java.util.function.ToIntFunction;
import jdk.internal.org.objectweb.asm.ClassWriter;
import jdk.internal.org.objectweb.asm.MethodVisitor;

public class SampledStranger {
    public interface Declaring { int value(); }
    public interface Named extends Declaring {}
    static class Usual implements Named { public int value() { return 1; } }
    static class Rare implements Named { public int value() { return 2; } }
    static class Stranger implements Declaring { public int value() { return 3; } }

    @SuppressWarnings("unchecked")
    public static void main(String[] args) throws Exception {
        ClassWriter writer = new ClassWriter(0);
        writer.visit(V1_8, ACC_PUBLIC, "UncheckedCaller", null, "java/lang/Object", new String[] {"java/util/function/ToIntFunction"});
        MethodVisitor code = writer.visitMethod(ACC_PUBLIC, "<init>", "()V", null, null);
        code.visitVarInsn(ALOAD, 0);
        code.visitMethodInsn(INVOKESPECIAL, "java/lang/Object", "<init>", "()V", false);
        code.visitInsn(RETURN);
        code.visitMaxs(1, 1);
        code = writer.visitMethod(ACC_PUBLIC, "applyAsInt", "(Ljava/lang/Object;)I", null, null);
        code.visitVarInsn(ALOAD, 1);
        code.visitMethodInsn(INVOKEINTERFACE, "SampledStranger$Named", "value", "()I", true);
        code.visitInsn(IRETURN);
        code.visitMaxs(1, 2);
        var caller = (ToIntFunction<Object>) MethodHandles.lookup().defineClass(writer.toByteArray()).getConstructor().newInstance();

        Object usual = new Usual(), rare = new Rare(), stranger = new Stranger();
        int refused = 0;
        for (int round = 0; round < 8; round++) {
            for (int i = 0; i < 20_000; i++) caller.applyAsInt(usual);
            for (int i = 0; i < 30; i++) caller.applyAsInt(rare);  // The next miss is sampled.
            for (int i = 0; i < 3; i++) {
                try {
                    caller.applyAsInt(stranger);
                } catch (IncompatibleClassChangeError expected) {
                    refused++;
                }
            }
        }
        System.out.println(refused + " refused");
    }
}

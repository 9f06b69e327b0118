// options: --add-exports=java.base/jdk.internal.org.objectweb.asm=ALL-UNNAMED
// Checks that compiling a call ends although there are 2^40 paths down from its interface.
import static jdk.internal.org.objectweb.asm.Opcodes.*;

import java.lang.invoke.MethodHandles;
import jdk.internal.org.objectweb.asm.ClassWriter;

public class InterfaceLattice {
    public interface Top { int value(); }
    static class One implements Top { public int value() { return 1; } }
    static class Two implements Top { public int value() { return 2; } }

    static int call(Top top) { return top.value(); }

    public static void main(String[] args) throws Exception {
        String[] above = {"InterfaceLattice$Top"};
        for (int depth = 0; depth < 40; depth++) {
            String[] layer = {"Left" + depth, "Right" + depth};
            for (String name : layer) {
                ClassWriter writer = new ClassWriter(0);
                writer.visit(V1_8, ACC_PUBLIC | ACC_INTERFACE | ACC_ABSTRACT, name, null, "java/lang/Object", above);
                MethodHandles.lookup().defineClass(writer.toByteArray());
            }
            above = layer;
        }
        Top one = new One();
        long sum = 0;
        for (int i = 0; i < 300_000; i++) sum += call(one);
        System.out.println(sum + " " + call(new Two()));
    }
}

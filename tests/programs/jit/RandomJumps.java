// options: --add-exports=java.base/jdk.internal.org.objectweb.asm=ALL-UNNAMED
// Checks random control flow that javac never writes: loops with several entries, and jumps with a full operand stack.
import static jdk.internal.org.objectweb.asm.Opcodes.*;

import java.lang.invoke.MethodHandles;
import java.util.Arrays;
import java.util.Random;
import java.util.function.IntToLongFunction;
import java.util.stream.Stream;
import jdk.internal.org.objectweb.asm.ClassWriter;
import jdk.internal.org.objectweb.asm.Label;
import jdk.internal.org.objectweb.asm.MethodVisitor;

public class RandomJumps {
    // The locals. Two ints are on the operand stack at every label.
    static final int FUEL = 1, INTS = 2, INT_COUNT = 6, WIDE = 8, REAL = 10, BOX = 12;

    static int total;
    static final int[] DATA = new int[8];

    static int mix(int x) { return total = total * 31 + x; }

    final Random random;
    MethodVisitor code;
    Label[] labels;
    Label exit = new Label();

    RandomJumps(int seed) { random = new Random(seed); }

    void emit(int... opcodes) { for (int opcode : opcodes) code.visitInsn(opcode); }

    int anyLocal() { return INTS + random.nextInt(INT_COUNT); }

    void load() { code.visitVarInsn(ILOAD, anyLocal()); }

    void store() { code.visitVarInsn(ISTORE, anyLocal()); }

    void masked(int mask) { load(); code.visitLdcInsn(mask); emit(IAND); }

    void total(int opcode) { code.visitFieldInsn(opcode, "RandomJumps", "total", "I"); }

    void data() { code.visitFieldInsn(GETSTATIC, "RandomJumps", "DATA", "[I"); }

    void newBox() { emit(ICONST_1); code.visitIntInsn(NEWARRAY, T_INT); code.visitVarInsn(ASTORE, BOX); }

    void statement() {
        switch (random.nextInt(15)) {
            case 0 -> { load(); load(); emit(new int[] {IADD, ISUB, IMUL, IXOR, IUSHR}[random.nextInt(5)]); store(); }
            case 1 -> code.visitIincInsn(anyLocal(), random.nextInt(9) - 3);
            case 2 -> emit(SWAP);
            case 3 -> { load(); emit(DUP_X2, IADD); store(); }
            case 4 -> { emit(DUP2, ISUB); store(); }
            case 5 -> { load(); emit(DUP2_X1, POP2, POP); }
            case 6 -> { total(GETSTATIC); load(); emit(IADD); total(PUTSTATIC); }
            case 7 -> { load(); code.visitMethodInsn(INVOKESTATIC, "RandomJumps", "mix", "(I)I", false); store(); }
            case 8 -> { data(); masked(random.nextInt(4) == 0 ? 8 : 7); emit(IALOAD); store(); }
            case 9 -> { data(); masked(7); load(); emit(IASTORE); }
            case 10 -> { code.visitVarInsn(LLOAD, WIDE); emit(DUP2_X2, POP2, DUP2_X2, IADD, I2L, LADD); code.visitVarInsn(LSTORE, WIDE); }
            case 11 -> { code.visitVarInsn(DLOAD, REAL); load(); emit(I2D, DSUB); code.visitVarInsn(DSTORE, REAL); }
            case 12 -> { code.visitVarInsn(ALOAD, BOX); emit(ICONST_0, DUP2, IALOAD); load(); emit(IADD, IASTORE); }
            case 13 -> { if (random.nextInt(4) == 0) newBox(); }
            default -> { load(); load(); store(); store(); }
        }
    }

    Label anyLabel() { return labels[random.nextInt(labels.length)]; }

    Label[] anyLabels(int count) { return Stream.generate(this::anyLabel).limit(count).toArray(Label[]::new); }

    /** Each block burns fuel, so that every walk ends. */
    void block(Label label) {
        code.visitLabel(label);
        code.visitIincInsn(FUEL, -1);
        code.visitVarInsn(ILOAD, FUEL);
        code.visitJumpInsn(IFLT, exit);
        for (int count = random.nextInt(5); count > 0; count--) statement();
        switch (random.nextInt(6)) {
            case 0 -> { masked(7); code.visitTableSwitchInsn(0, 5, anyLabel(), anyLabels(6)); }
            case 1 -> { load(); load(); code.visitJumpInsn(IF_ICMPLT, anyLabel()); }
            case 2, 3 -> { code.visitVarInsn(ILOAD, FUEL); code.visitLdcInsn(2 + random.nextInt(5)); emit(IREM); code.visitJumpInsn(IFNE, anyLabel()); }
            case 4 -> { masked(63); code.visitJumpInsn(IFEQ, anyLabel()); }
            default -> {}
        }
    }

    void body() {
        labels = new Label[2 + random.nextInt(9)];
        Arrays.setAll(labels, i -> new Label());
        Label handler = new Label();
        code.visitTryCatchBlock(labels[0], handler, handler, "java/lang/RuntimeException");
        for (int i = 0; i < INT_COUNT; i++) { code.visitVarInsn(ILOAD, FUEL); code.visitLdcInsn(i); emit(IMUL); code.visitVarInsn(ISTORE, INTS + i); }
        emit(LCONST_1); code.visitVarInsn(LSTORE, WIDE);
        emit(DCONST_1); code.visitVarInsn(DSTORE, REAL);
        newBox();
        emit(ICONST_2, ICONST_3);
        for (Label label : labels) block(label);
        code.visitJumpInsn(GOTO, anyLabel());
        code.visitLabel(handler);
        emit(POP); load(); load();
        code.visitJumpInsn(GOTO, anyLabel());
        code.visitLabel(exit);
        emit(ISUB);
        for (int i = 0; i < INT_COUNT; i++) { code.visitLdcInsn(31); emit(IMUL); load(); emit(IADD); }
        code.visitVarInsn(ALOAD, BOX); emit(ICONST_0, IALOAD, IADD, I2L);
        code.visitVarInsn(LLOAD, WIDE); emit(LADD);
        code.visitVarInsn(DLOAD, REAL); emit(D2L, LADD, LRETURN);
    }

    IntToLongFunction define() throws ReflectiveOperationException {
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_FRAMES);
        writer.visit(V1_8, ACC_PUBLIC, "Walk", null, "java/lang/Object", new String[] {"java/util/function/IntToLongFunction"});
        code = writer.visitMethod(ACC_PUBLIC, "<init>", "()V", null, null);
        code.visitVarInsn(ALOAD, 0);
        code.visitMethodInsn(INVOKESPECIAL, "java/lang/Object", "<init>", "()V", false);
        emit(RETURN);
        code.visitMaxs(0, 0);
        code = writer.visitMethod(ACC_PUBLIC, "applyAsLong", "(I)J", null, null);
        body();
        code.visitMaxs(0, 0);
        Class<?> walk = MethodHandles.lookup().defineHiddenClass(writer.toByteArray(), true).lookupClass();
        return (IntToLongFunction) walk.getConstructor().newInstance();
    }

    /** The argument, if any, is the number of groups of twenty methods. */
    public static void main(String[] args) throws ReflectiveOperationException {
        for (int group = 0; group < (args.length > 0 ? Integer.parseInt(args[0]) : 5); group++) {
            long hash = 0;
            for (int seed = 20 * group; seed < 20 * group + 20; seed++) {
                IntToLongFunction walk = new RandomJumps(seed).define();
                // Some are entered in the middle of a long first walk, and some are compiled whole.
                for (int call = 0; call < 200; call++) hash = hash * 31 + walk.applyAsLong(call == seed % 3 * 90 ? 5000 : call % 40);
            }
            System.out.println(group + " " + hash + " " + total + " " + Arrays.hashCode(DATA));
        }
    }
}

// A subclass is loaded ever later while its caller warms up, so that some loads fall between the
// compiler's look at the hierarchy and the installing of its code.
import java.util.function.*;

public class LoadDuringCompile extends ClassLoader {
    public static class Base implements ToIntFunction<Object> {
        public int value() { return 1; }
        public int applyAsInt(Object other) { return ((Base) other).value(); }
    }
    public static class Late extends Base {
        @Override public int value() { return 2; }
    }

    static final int ROUNDS = 120;

    Object make(String name, byte[] file) throws Exception {
        return defineClass(name, file, 0, file.length).getConstructor().newInstance();
    }
    static byte[] fileOf(String name) throws Exception { return getSystemResourceAsStream(name + ".class").readAllBytes(); }

    @SuppressWarnings("unchecked")
    public static void main(String[] args) throws Exception {
        String baseName = "LoadDuringCompile$Base", lateName = "LoadDuringCompile$Late";
        byte[] baseFile = fileOf(baseName), lateFile = fileOf(lateName);
        int wrong = 0;
        for (int round = 0; round < ROUNDS; round++) {
            LoadDuringCompile loader = new LoadDuringCompile();
            ToIntFunction<Object> base = (ToIntFunction<Object>) loader.make(baseName, baseFile);
            for (int i = 0; i < round * round; i++) if (base.applyAsInt(base) != 1) wrong++;
            Object late = loader.make(lateName, lateFile);
            for (int i = 0; i < 20_000; i++) if (base.applyAsInt(late) != 2) wrong++;
        }
        System.out.println("wrong: " + wrong);
    }
}

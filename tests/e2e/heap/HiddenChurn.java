// Drops hidden class after hidden class, and prints the peak of resident MiB now and then.
import java.lang.invoke.*;
import java.lang.ref.SoftReference;
import java.nio.file.*;
import java.util.*;

public class HiddenChurn {
    public static class Plugin {}

    static final List<Object> CACHE = new ArrayList<>();

    static void makeOne(String kind, byte[] bytes) throws Throwable {
        if (kind.equals("handles")) {
            // A handle that is called often gets a class of its own.
            MethodHandle handle = MethodHandles.constant(int.class, 1);
            for (int i = 0; i < 130; i++) if ((int) handle.invokeExact() != 1) throw new AssertionError();
            return;
        }
        Class<?> plugin = MethodHandles.lookup().defineHiddenClass(bytes, true).lookupClass();
        if (kind.equals("cached")) CACHE.add(new SoftReference<>(plugin));
    }

    public static void main(String[] args) throws Throwable {
        byte[] bytes = ClassLoader.getSystemResourceAsStream("HiddenChurn$Plugin.class").readAllBytes();
        for (int round = 0; round < 4; round++) {
            for (int count = 0; count < 12_000; count++) makeOne(args[0], bytes);
            String peak = Files.readAllLines(Path.of("/proc/self/status")).stream()
                    .filter(line -> line.startsWith("VmHWM")).findAny().get();
            System.out.println(Long.parseLong(peak.replaceAll("\\D", "")) / 1024);
        }
    }
}

// Drops class after class while making little other garbage, and prints the peak of resident MiB.
import java.nio.file.*;
import java.util.function.IntSupplier;

public class LoaderChurn extends ClassLoader {
    public static class Plugin implements IntSupplier {
        public int getAsInt() { return 1; }
    }

    public static void main(String[] args) throws Exception {
        byte[] bytes = getSystemResourceAsStream("LoaderChurn$Plugin.class").readAllBytes();
        for (int round = 0; round < 4; round++) {
            for (int count = 0; count < 15_000; count++) {
                Class<?> plugin = new LoaderChurn().defineClass(null, bytes, 0, bytes.length);
                ((IntSupplier) plugin.getConstructor().newInstance()).getAsInt();
            }
            String peak = Files.readAllLines(Path.of("/proc/self/status")).stream()
                    .filter(line -> line.startsWith("VmHWM")).findAny().get();
            System.out.println(Long.parseLong(peak.replaceAll("\\D", "")) / 1024);
        }
    }
}

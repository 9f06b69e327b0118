import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.IntSupplier;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;

/**
 * Writes a jar of 50,000 classes, or of -Dclasses=N, and then loads, instantiates and calls each.
 * All extend one class and implement one interface, so their lists of subtypes grow long. The
 * microseconds for a class go to standard error: in each 5,000, and over all.
 */
public class LoadMany {
    public static class Base {
        public int weight() { return 1; }
    }

    public static class LeafXXXX extends Base implements IntSupplier {
        int fieldXXXX = 2;

        @Override public int weight() { return fieldXXXX; }
        @Override public int getAsInt() { return methodXXXX() + weight(); }
        int methodXXXX() { return "XXXX".hashCode(); }
    }

    static final String MODEL = "LoadMany$LeafXXXX";
    static final int CLASSES = Integer.getInteger("classes", 50_000);
    static final int SLICE = 5_000;

    static String numbered(String text, int number) {
        return text.replace("XXXX", Integer.toString(36 * 36 * 36 + number, 36));
    }

    static void writeJar(Path jar) throws IOException {
        try (InputStream in = LoadMany.class.getResourceAsStream(MODEL + ".class");
                var out = new JarOutputStream(new BufferedOutputStream(Files.newOutputStream(jar)))) {
            String file = new String(in.readAllBytes(), StandardCharsets.ISO_8859_1);
            for (int i = 0; i < CLASSES; i++) {
                out.putNextEntry(new JarEntry(numbered(MODEL, i) + ".class"));
                out.write(numbered(file, i).getBytes(StandardCharsets.ISO_8859_1));
            }
        }
    }

    static long loadAll(ClassLoader loader) throws ReflectiveOperationException {
        long checksum = 0;
        long[] times = new long[CLASSES / SLICE + 1];
        times[0] = System.nanoTime();
        for (int i = 1; i <= CLASSES; i++) {
            Object leaf = loader.loadClass(numbered(MODEL, i - 1)).getConstructor().newInstance();
            checksum += ((Base) leaf).weight() + ((IntSupplier) leaf).getAsInt();
            if (i % SLICE == 0) times[i / SLICE] = System.nanoTime();
        }
        double overall = (System.nanoTime() - times[0]) / 1e3 / CLASSES;
        for (int i = 1; i < times.length; i++) System.err.printf("%.1f ", (times[i] - times[i - 1]) / 1e3 / SLICE);
        System.err.printf("overall %.1f%n", overall);
        return checksum;
    }

    public static void main(String[] args) throws IOException, ReflectiveOperationException {
        Path jar = Files.createTempFile("classes", ".jar");
        try (URLClassLoader loader = new URLClassLoader(new URL[] {jar.toUri().toURL()})) {
            writeJar(jar);
            System.out.println(loadAll(loader));
        } finally {
            Files.delete(jar);
        }
    }
}

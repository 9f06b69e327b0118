// Checks that threads which load, define and resolve the same names at once all end up with the same classes.
import java.io.*;
import java.lang.reflect.Array;
import java.util.*;
import java.util.concurrent.*;

public class RacingLoaders {
    static final int THREADS = 6;

    public static class Part {}
    public static class Whole extends Part {}
    public static class Needy implements Runnable { public void run() { new Part(); } }

    static class Own extends ClassLoader {
        static { registerAsParallelCapable(); }
        final List<String> asked = new CopyOnWriteArrayList<>();
        boolean hasPart = true;

        Own() { super(null); }
        Class<?> define(String name) {
            try (InputStream in = getSystemResourceAsStream(name + ".class")) {
                byte[] bytes = in.readAllBytes();
                return defineClass(name, bytes, 0, bytes.length);
            } catch (IOException e) { throw new UncheckedIOException(e); }
        }
        @Override protected Class<?> findClass(String name) throws ClassNotFoundException {
            asked.add(name);
            if (!hasPart && name.endsWith("Part")) throw new ClassNotFoundException("not yet");
            return define(name);
        }
    }

    static List<Object> race(Callable<Object> task) throws Exception {
        CyclicBarrier start = new CyclicBarrier(THREADS);
        ExecutorService pool = Executors.newFixedThreadPool(THREADS);
        List<Object> results = new ArrayList<>();
        for (Future<Object> each : pool.invokeAll(Collections.nCopies(THREADS, (Callable<Object>) () -> { start.await(); return task.call(); }))) results.add(each.get());
        pool.shutdown();
        return results;
    }

    static int distinct(Callable<Object> task) throws Exception { return new HashSet<>(race(task)).size(); }

    public static void main(String[] args) throws Exception {
        for (String name : List.of("java.util.concurrent.ConcurrentSkipListMap", "javax.crypto.spec.PBEKeySpec", "[[Ljava.text.ChoiceFormat;", "java.util.logging.FileHandler")) {
            System.out.println(name + " " + distinct(() -> Class.forName(name, false, null)));
        }
        System.out.println("arrays " + distinct(() -> Array.newInstance(Part.class, new int[40]).getClass()));

        Set<String> outcomes = new TreeSet<>();
        for (int round = 0; round < 20; round++) {
            Own loader = new Own();
            List<Object> results = race(() -> { try { return loader.define("RacingLoaders$Whole"); } catch (LinkageError e) { return "refused"; } });
            outcomes.add(Collections.frequency(results, "refused") + " refused, asked for " + loader.asked);
        }
        System.out.println(outcomes);

        ClassLoader old = new ClassLoader() {
            @Override public Class<?> loadClass(String name) throws ClassNotFoundException {
                System.out.println("a loader that is not parallel capable is locked: " + Thread.holdsLock(this));
                throw new ClassNotFoundException(name);
            }
        };
        try { Class.forName("Absent", false, old); } catch (ClassNotFoundException e) { System.out.println(e + " " + Thread.holdsLock(old)); }

        Own late = new Own();
        late.hasPart = false;
        Runnable needy = (Runnable) late.define("RacingLoaders$Needy").getConstructor().newInstance();
        for (int attempt = 0; attempt < 2; attempt++) {
            try { needy.run(); } catch (NoClassDefFoundError e) { System.out.println(e + ", from " + e.getCause() + ", asked for " + late.asked); }
            late.hasPart = true;
        }

        for (String name : List.of("", "[", "[V", "[Ix", "[L;", "[Ljava.lang.String", "[L[I;", "int", "java.sql.Date", "[".repeat(255) + "I", "[".repeat(256) + "I")) {
            String shown = name.length() > 99 ? name.length() + " characters" : name;
            try { System.out.println(shown + ": " + Class.forName(name, false, null).isArray()); } catch (ClassNotFoundException e) { System.out.println(shown + ": absent"); }
        }
    }
}

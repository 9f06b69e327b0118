// Soak SECONDS: keeps short-lived threads busy with what could leak, and checks their results. After
// each twelfth of the time it prints a row, with the least and the most resident memory in that while.
import java.lang.invoke.*;
import java.lang.management.*;
import java.lang.reflect.Method;
import java.nio.file.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.function.IntUnaryOperator;

public class Soak extends ClassLoader {
    public static class Plugin implements IntUnaryOperator {
        public static Plugin helper = new Plugin();
        public int step() { return 1; }
        public synchronized int applyAsInt(int x) { return x + helper.step(); }
        @Override public String toString() { return "step " + step(); }
    }
    public static class LatePlugin extends Plugin {
        public LatePlugin() { helper = this; }
        @Override public int step() { return 2; }
    }
    public static class Secret implements IntUnaryOperator {
        public int applyAsInt(int x) { return x + 3; }
        @Override public String toString() { return "step " + applyAsInt(0); }
    }

    interface Job { void run() throws Throwable; }

    static final int ROWS = 12, HOT = 30_000;
    static final byte[] PLUGIN = fileOf("Plugin"), LATE_PLUGIN = fileOf("LatePlugin"), SECRET = fileOf("Secret");
    static final Class<?>[] TYPES = {int.class, long.class, float.class, double.class, Object.class};
    static final MutableCallSite SITE = new MutableCallSite(MethodType.methodType(int.class));
    static final MethodHandle CURRENT = SITE.dynamicInvoker();
    static final Random RANDOM = new Random(1);

    static byte[] fileOf(String name) {
        try (var in = getSystemResourceAsStream("Soak$" + name + ".class")) {
            return in.readAllBytes();
        } catch (java.io.IOException e) {
            throw new AssertionError(e);
        }
    }

    static void expect(Object wanted, Object found) {
        if (!wanted.equals(found)) throw new AssertionError("wanted " + wanted + ", found " + found);
    }

    static void heat(Object plugin, int step, int calls) {
        int value = 0;
        for (int i = 0; i < calls; i++) value = ((IntUnaryOperator) plugin).applyAsInt(value);
        expect(step * calls, value);
    }

    Object make(byte[] file) throws Exception { return defineClass(null, file, 0, file.length).getConstructor().newInstance(); }

    // The subclass breaks what the compiled code has assumed, and the reflective calls inflate.
    static void loadCompileAndInvalidate() throws Exception {
        Soak loader = new Soak();
        Object plugin = loader.make(PLUGIN);
        heat(plugin, 1, HOT);
        expect("step 2", loader.make(LATE_PLUGIN).toString());
        heat(plugin, 2, HOT);
        Method step = plugin.getClass().getMethod("step");
        for (int i = 0; i < 20; i++) expect(1, step.invoke(plugin));
    }

    static void defineHiddenClasses() throws Exception {
        for (int i = 0; i < 10; i++) {
            Object secret = MethodHandles.lookup().defineHiddenClass(SECRET, true).lookupClass().getConstructor().newInstance();
            heat(secret, 3, i == 0 ? HOT : 10);
            expect("step 3", secret.toString());
        }
    }

    // A handle that is called often gets a class of its own.
    static void makeHandles() throws Throwable {
        int number = RANDOM.nextInt();
        MethodHandle handle = MethodHandles.constant(int.class, number);
        SITE.setTarget(handle);
        for (int i = 0; i < HOT; i++) expect(number, (int) CURRENT.invokeExact());
        for (int i = 0; i < 3; i++) handle = MethodHandles.dropArguments(handle, 0, TYPES[RANDOM.nextInt(TYPES.length)]);
        for (int i = 0; i < 300; i++) expect(number, (int) handle.invoke(i, i, i));
    }

    static void contendAndThrow() throws Exception {
        Object lock = new Object();
        Thread other = new Thread(() -> { synchronized (lock) { lock.notify(); } });
        synchronized (lock) {
            other.start();
            lock.wait();
        }
        other.join();
        try {
            expect("an exception", Integer.parseInt(("x" + RANDOM.nextLong()).intern()));
        } catch (NumberFormatException e) {
            expect(true, e.getStackTrace().length > 1);
        }
    }

    static void runTogether(Job... jobs) throws Exception {
        List<FutureTask<Void>> tasks = new ArrayList<>();
        for (Job job : jobs) {
            FutureTask<Void> task = new FutureTask<>(() -> {
                try {
                    job.run();
                } catch (Throwable failure) {
                    throw new ExecutionException(failure);
                }
                return null;
            });
            new Thread(task).start();
            tasks.add(task);
        }
        for (FutureTask<Void> task : tasks) task.get();
    }

    static long residentKiB() throws Exception {
        return 4 * Long.parseLong(Files.readAllLines(Path.of("/proc/self/statm")).get(0).split(" ")[1]);
    }

    static long usedKiB(String pool) {
        return ManagementFactory.getMemoryPoolMXBeans().stream().filter(each -> each.getName().startsWith(pool))
                .mapToLong(each -> each.getUsage().getUsed()).sum() / 1024;
    }

    public static void main(String[] args) throws Exception {
        if (args.length != 1 || !args[0].matches("[1-9][0-9]{0,6}")) {
            System.err.println("usage: Soak SECONDS");
            System.exit(2);
        }
        long start = System.nanoTime(), nanos = Long.parseLong(args[0]) * 1_000_000_000, rounds = 0;
        String row = "%8s %8s %10s %10s %10s %10s %10s%n";
        System.out.printf(row, "seconds", "rounds", "unloaded", "leastKiB", "mostKiB", "classKiB", "codeKiB");
        for (int done = 1; done <= ROWS; done++) {
            LongSummaryStatistics resident = new LongSummaryStatistics();
            do {
                runTogether(Soak::loadCompileAndInvalidate, Soak::defineHiddenClasses, Soak::makeHandles, Soak::contendAndThrow);
                resident.accept(residentKiB());
                rounds++;
            } while (System.nanoTime() - start < nanos / ROWS * done);
            System.gc();
            System.out.printf(row, (System.nanoTime() - start) / 1_000_000_000, rounds,
                    ManagementFactory.getClassLoadingMXBean().getUnloadedClassCount(),
                    resident.getMin(), resident.getMax(), usedKiB("Metaspace"), usedKiB("Code"));
        }
    }
}

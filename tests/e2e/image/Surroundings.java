import java.io.*;
import java.lang.reflect.Field;
import java.nio.charset.Charset;
import java.nio.file.*;
import java.util.*;
import java.util.concurrent.ConcurrentHashMap;
import sun.misc.Unsafe;

/** Prints what a program can learn of its process. Its first argument may ask for something else. */
public class Surroundings {
    private static Unsafe unsafe;

    public static void main(String[] arguments) throws Exception {
        Field instance = Unsafe.class.getDeclaredField("theUnsafe");
        instance.setAccessible(true);
        unsafe = (Unsafe) instance.get(null);
        switch (arguments.length == 0 ? "" : arguments[0]) {
            case "random" -> printRandomness();
            case "collect" -> printAfterCollections();
            default -> printSurroundings(arguments);
        }
        boolean hasItsMetadata = Files.readAllLines(Path.of("/proc/self/maps")).stream()
                .anyMatch(range -> range.startsWith("10000000-") && range.contains(".image"));
        System.err.println(hasItsMetadata ? "from image" : "cold");
    }

    private static void print(String name, Object value) {
        System.out.println(name + ": " + value);
    }

    private static void printSurroundings(String[] arguments) throws Exception {
        print("arguments", Arrays.toString(arguments));
        new TreeMap<>(System.getProperties()).forEach((key, value) -> print((String) key, value));
        print("environment", new TreeMap<>(System.getenv()));
        print("file", new File("x").getAbsolutePath());
        print("path", Path.of("x").toAbsolutePath());
        print("class", Surroundings.class.getResource("Surroundings.class"));
        print("locale", Locale.getDefault());
        print("zone", TimeZone.getDefault().getID());
        print("charset", Charset.defaultCharset() + " é€");
        print("console", System.console() != null);
        print("heap", Runtime.getRuntime().maxMemory());
        print("processors", Runtime.getRuntime().availableProcessors());
        print("assertions", Surroundings.class.desiredAssertionStatus());
        print("boxes", Integer.valueOf(500) == Integer.valueOf(500));
        print("opens", Object.class.getModule().isOpen("java.util", Surroundings.class.getModule()));
        print("modules", ModuleLayer.boot().modules().size());
        print("threads", Thread.getAllStackTraces().keySet().stream()
                .map(thread -> thread + " " + thread.getId() + " " + thread.isDaemon()).sorted().toList());
        print("group", Thread.currentThread().getThreadGroup().activeCount());
        print("appends", unsafe.getBoolean(FileDescriptor.out,
                unsafe.objectFieldOffset(FileDescriptor.class.getDeclaredField("append"))));
        printStatics(ConcurrentHashMap.class, "NCPU");
        printStatics(Class.forName("jdk.internal.misc.VM"), "directMemory|initLevel");
        printStatics(Class.forName("jdk.internal.util.StaticProperty"), ".*");
        printStatics(Class.forName("jdk.internal.loader.URLClassPath"), "D.*");
        printStatics(Class.forName("java.io.FileSystem"), "useCanon.*");
        printStatics(Class.forName("java.lang.ref.ReferenceQueue"), ".assertionsDisabled");
    }

    private static void printStatics(Class<?> holder, String names) {
        for (Field field : holder.getDeclaredFields()) {
            if (field.getName().matches(names)) {
                Object base = unsafe.staticFieldBase(field);
                long offset = unsafe.staticFieldOffset(field);
                print(field.getName(), switch (field.getType().getName()) {
                    case "boolean" -> unsafe.getBoolean(base, offset);
                    case "int" -> unsafe.getInt(base, offset);
                    case "long" -> unsafe.getLong(base, offset);
                    default -> unsafe.getObject(base, offset);
                });
            }
        }
    }

    private static void printRandomness() throws Exception {
        print("random", new Random().nextLong());
        print("Math", Math.random());
        print("per thread", java.util.concurrent.ThreadLocalRandom.current().nextLong());
        printStatics(Class.forName("java.util.ImmutableCollections"), "SALT32L");
    }

    /** The image's objects move like any others, and its strings stay interned. */
    private static void printAfterCollections() throws Exception {
        int hash = Object.class.getModule().hashCode();
        var unreachable = new java.lang.ref.ReferenceQueue<Object>();
        var reference = new java.lang.ref.WeakReference<>(new Object(), unreachable);
        for (int round = 0; round < 3; round++) {
            String name = new String("java.base".toCharArray()).intern();
            print("same", name == Object.class.getModule().getName()
                    && hash == Object.class.getModule().hashCode());
            System.gc();
        }
        print("handled", unreachable.remove() == reference);
        // The image holds Pattern's code, but must not have interned its literals.
        String fresh = new String("Unclosed character clas".toCharArray()).concat("s");
        print("first", fresh.intern() == fresh);
    }
}

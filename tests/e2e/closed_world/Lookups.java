import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.invoke.MethodHandleProxies;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Member;
import java.lang.reflect.Proxy;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.ResourceBundle;
import java.util.function.IntSupplier;
import java.util.function.Supplier;

/** Makes each kind of lookup, or those whose names begin with an argument, and prints the outcome. */
public class Lookups {
    interface Attempt { Object run() throws Throwable; }

    public interface Greeter { String greet(); }
    public interface Counter { int count(); }
    @Retention(RetentionPolicy.RUNTIME) @interface Mark { int value(); }
    enum Colour { RED }
    record Point(int x, int y) {}

    public static class Base { public String inherited() { return "inherited"; } }

    @Mark(7)
    public static class Target extends Base implements Greeter {
        public int size = 3;
        int hidden = 4;
        public Target() {}
        Target(int[] sizes) {}
        public String greet() { return "hello"; }
        public static int twice(int x) { return 2 * x; }
        public static long twice(long x) { return 2 * x; }
        public static String caller() { return new Throwable().getStackTrace()[1].getClassName().replaceAll("\\d", ""); }
        static String \uD835\uDC9C() { return "astral"; }
        @Override public String toString() { return "target"; }
    }

    static class Loud { static { System.out.println("initialised: Loud"); } }
    static class Plain { @Override public String toString() { return "plain"; } }
    static class Bare { @Override public String toString() { return "bare"; } }
    static class Loaded {}
    static class Found {}
    static class InModule {}
    static class Written implements Serializable { @Override public String toString() { return "written"; } }
    static class Read implements Serializable {
        private static final long serialVersionUID = 1;
        @Override public String toString() { return "read"; }
    }
    static class Native {
        int count = 5;
        static int answer() { return 42; }
    }

    static native Object findClass(String name);
    static native int callStatic(Class<?> type, String name);
    static native int readField(Object object, String name);

    static final Map<String, Attempt> ATTEMPTS = new LinkedHashMap<>();
    static final ClassLoader LOADER = Lookups.class.getClassLoader();

    /** What comes back from it is no constant. */
    static <T> T any(T value) { return value; }

    static Object names(Member[] members) { return Arrays.stream(members).map(Member::getName).sorted().toList(); }

    static Object read(byte[] bytes) throws Exception {
        return new ObjectInputStream(new ByteArrayInputStream(bytes)).readObject();
    }

    static byte[] write(Object object) throws Exception {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        new ObjectOutputStream(bytes).writeObject(object);
        return bytes.toByteArray();
    }

    static Object unsafe() throws Exception {
        var field = Class.forName("sun.misc.Unsafe").getDeclaredField("theUnsafe");
        field.setAccessible(true);
        return field.get(null);
    }

    static void addThoseThatNeedEntries() {
        ATTEMPTS.put("forName", () -> Class.forName(any("Lookups$Loud")));
        ATTEMPTS.put("array", () -> Class.forName(any("[[I")));
        ATTEMPTS.put("module", () -> Class.forName(Lookups.class.getModule(), any("Lookups$InModule")));
        ATTEMPTS.put("loadClass", () -> LOADER.loadClass("Lookups$Loaded"));
        ATTEMPTS.put("findClass", () -> MethodHandles.lookup().findClass(any("Lookups$Found")));
        ATTEMPTS.put("reflectively", () -> Class.class.getMethod("forName", String.class).invoke(null, "Lookups$Bare"));
        ATTEMPTS.put("query", () -> Target.class.getMethod(any("twice"), long.class).getName());
        ATTEMPTS.put("invoke", () -> any(Target.class).getMethod("twice", int.class).invoke(null, 4));
        ATTEMPTS.put("inherited", () -> Target.class.getMethod(any("inherited")).invoke(new Target()));
        ATTEMPTS.put("astral", () -> Target.class.getDeclaredMethod(any("\uD835\uDC9C")).invoke(null));
        ATTEMPTS.put("constructor", () -> Target.class.getDeclaredConstructor(any(int[].class)).newInstance((Object) null));
        ATTEMPTS.put("newInstance", () -> any(Plain.class).newInstance());
        ATTEMPTS.put("field", () -> Target.class.getDeclaredField(any("hidden")).get(new Target()));
        ATTEMPTS.put("methods", () -> names(any(Point.class).getDeclaredMethods()));
        ATTEMPTS.put("fields", () -> names(any(Point.class).getDeclaredFields()));
        ATTEMPTS.put("components", () -> any(Point.class).getRecordComponents().length);
        ATTEMPTS.put("handle", () -> MethodHandles.lookup()
                .findVirtual(Target.class, any("toString"), MethodType.methodType(String.class)).invoke(new Target()));
        ATTEMPTS.put("varHandle", () -> MethodHandles.lookup().findVarHandle(Target.class, any("size"), int.class).get(new Target()));
        ATTEMPTS.put("allocate", () -> ((sun.misc.Unsafe) unsafe()).allocateInstance(any(Bare.class)));
        ATTEMPTS.put("proxy", () -> ((Greeter) Proxy.newProxyInstance(LOADER, any(new Class<?>[] {Greeter.class, Runnable.class}),
                (proxy, method, arguments) -> method.invoke(new Target()))).greet());
        ATTEMPTS.put("jdkProxy", () -> MethodHandleProxies.asInterfaceInstance(Counter.class, MethodHandles.constant(int.class, 6)).count());
        ATTEMPTS.put("resource", () -> LOADER.getResource("data/one.txt") != null);
        ATTEMPTS.put("stream", () -> Lookups.class.getResourceAsStream(any("/data/deep/two.txt")) != null);
        ATTEMPTS.put("enumeration", () -> Collections.list(LOADER.getResources("data/three.dat")).size());
        ATTEMPTS.put("bundle", () -> ResourceBundle.getBundle(any("data.Words")).getString("word"));
        ATTEMPTS.put("write", () -> read(write(new Written[] {new Written()})) instanceof Written[]);
        ATTEMPTS.put("read", () -> read(HexFormat.of().parseHex(
                "aced00057372000c4c6f6f6b757073245265616400000000000000010200007870")));
        ATTEMPTS.put("lambda", () -> ((IntSupplier) read(write((IntSupplier & Serializable) () -> 8))).getAsInt());
        ATTEMPTS.put("jniClass", () -> findClass("Lookups$Found"));
        ATTEMPTS.put("jniMethod", () -> callStatic(Native.class, "answer"));
        ATTEMPTS.put("jniField", () -> readField(new Native(), "count"));
    }

    static void addThoseThatNeedNone() {
        ATTEMPTS.put("free absent", () -> LOADER.getResource(any("no/such")) == null);
        ATTEMPTS.put("free constants", () -> Class.forName("Lookups$Target").getMethod("twice", int.class).invoke(null, 5));
        ATTEMPTS.put("free locals", () -> {
            Class<?> type = Class.forName("Lookups$Target", false, LOADER);
            Class<?>[] parameters = {int[].class};
            return type.getDeclaredConstructor(parameters).newInstance((Object) null);
        });
        ATTEMPTS.put("free handle", () -> MethodHandles.lookup()
                .findStatic(Target.class, "caller", MethodType.methodType(String.class)).type());
        ATTEMPTS.put("free resource", () -> Lookups.class.getResource("data/one.txt") != null);
        ATTEMPTS.put("free proxy", () -> Proxy.newProxyInstance(LOADER, new Class<?>[] {Supplier.class},
                (proxy, method, arguments) -> "proxy"));
        ATTEMPTS.put("free generated", () -> any((Runnable) () -> {}).getClass().getMethod(any("run")).getName());
        ATTEMPTS.put("free enum", () -> EnumSet.allOf(any(Colour.class)));
        ATTEMPTS.put("free annotation", () -> any(Target.class).getAnnotation(Mark.class).value());
        ATTEMPTS.put("free library", () -> String.format("%,d %s", 1234, new Point(1, 2)));
        ATTEMPTS.put("free trampoline", () -> new java.beans.Expression(new StringBuilder("abc"), "reverse", null).getValue());
        ATTEMPTS.put("free hot", () -> {
            int found = 0;
            for (int i = 0; i < 3000; i++) found += findsWithConstants() + findsWith("Lookups$Native");
            return found >= 3000 && found % 3000 == 0;
        });
    }

    static void addOthers() {
        ATTEMPTS.put("other accessor", () -> Target.class.getMethod(any("caller")).invoke(null));
        ATTEMPTS.put("other branches", () -> {
            String name = "Lookups$Target";
            if (any(true)) name = "Lookups$Point";
            return Class.forName(name);
        });
        ATTEMPTS.put("other changed array", () -> {
            Class<?>[] parameters = {int.class};
            Arrays.fill(parameters, long.class);
            return Target.class.getMethod("twice", parameters).getName();
        });
        ATTEMPTS.put("other public", () -> names(any(Target.class).getMethods()));
        ATTEMPTS.put("other unreflect", () -> MethodHandles.lookup()
                .unreflect(Target.class.getMethod(any("twice"), long.class)).invoke(1L));
    }

    static int findsWithConstants() throws ClassNotFoundException {
        return Class.forName("Lookups$Target") != null ? 1 : 0;
    }

    /** Inlining makes the name a constant, which must not count. */
    static int findsWith(String name) {
        try {
            return Class.forName(name) != null ? 1 : 0;
        } catch (ClassNotFoundException | Error e) {
            return 0;
        }
    }

    public static void main(String[] args) {
        System.loadLibrary("Lookups");
        addThoseThatNeedEntries();
        addThoseThatNeedNone();
        addOthers();
        ATTEMPTS.forEach((name, attempt) -> {
            if (args.length == 0 ? name.startsWith("other") : Arrays.stream(args).noneMatch(name::startsWith)) return;
            try {
                System.out.println(name + ": " + attempt.run());
            } catch (Throwable e) {
                System.out.println(name + ": " + (e instanceof InvocationTargetException ? e.getCause() : e));
            }
        });
    }
}

// What keeps a class loader alive, and that nothing stale is left when one goes.
import java.io.InputStream;
import java.lang.invoke.*;
import java.lang.ref.WeakReference;
import java.lang.reflect.*;
import java.util.function.*;

public class Unloading {
    public static class Adder implements IntUnaryOperator, Runnable, Consumer<Runnable> {
        static int step = 1;
        public int applyAsInt(int x) { return x + step; }
        public void run() { throw new IllegalStateException(); }
        public void accept(Runnable action) { action.run(); }
        public static void call(Runnable action) { action.run(); }
        public static int step() { return step; }
    }
    public static class Tripler implements IntUnaryOperator {
        public int applyAsInt(int x) { return x * 3; }
    }
    public static class Heir extends Adder {}
    public static class Token {}
    public static class Giver {
        public static Token give() { return null; }
    }
    public static class Taker implements Runnable {
        public void run() { Giver.give(); }
    }

    /** Defines one class itself. It asks for another of `friend`, which it does not keep alive. */
    static class Single extends ClassLoader {
        final String own;
        final WeakReference<Single> friend;

        Single(Class<?> model, Single friend) {
            this.own = model.getName();
            this.friend = new WeakReference<>(friend);
        }
        Class<?> load() throws ClassNotFoundException { return loadClass(own); }

        @Override protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            if (!name.equals(own)) {
                Single other = friend.get();
                return other != null && other.own.equals(name) ? other.load() : super.loadClass(name, resolve);
            }
            Class<?> loaded = findLoadedClass(name);
            if (loaded != null) return loaded;
            try (InputStream in = getSystemResourceAsStream(name + ".class")) {
                byte[] bytes = in.readAllBytes();
                return defineClass(name, bytes, 0, bytes.length);
            } catch (java.io.IOException e) {
                throw new ClassNotFoundException(name, e);
            }
        }
    }

    interface Step<T, R> { R apply(T value) throws Throwable; }

    static Object kept;
    static WeakReference<ClassLoader> watched;

    static Class<?> watchedCopyOf(Class<?> model) throws Exception {
        Single loader = new Single(model, null);
        watched = new WeakReference<>(loader);
        return loader.load();
    }
    static Object make(Class<?> type) throws Exception { return type.getConstructor().newInstance(); }

    static boolean survives() {
        for (int i = 0; i < 4 && !watched.refersTo(null); i++) System.gc();
        return !watched.refersTo(null);
    }

    static void keep(Step<Class<?>, Object> link) throws Throwable { kept = link.apply(watchedCopyOf(Adder.class)); }
    static void use(Step<Object, Object> user) throws Throwable { System.out.print(user.apply(kept)); }

    static void check(String what, Step<Class<?>, Object> link, Step<Object, Object> user) throws Throwable {
        keep(link);
        System.out.print(what + ": kept " + survives() + ", gives ");
        use(user);
        kept = null;
        System.out.println(", then kept " + survives());
    }

    static Throwable thrownBy(Class<?> type) throws Exception {
        try {
            ((Runnable) make(type)).run();
            return null;
        } catch (IllegalStateException e) {
            return e;
        }
    }

    @SuppressWarnings("unchecked")
    static void frames() throws Exception {
        // Once the call is made, the receiver is dead in every frame.
        ((Consumer<Runnable>) make(watchedCopyOf(Adder.class))).accept(() -> System.out.println("frame: kept " + survives()));
    }

    static int repeat(IntUnaryOperator operator, int times) {
        int value = 1;
        for (int i = 0; i < times; i++) value = operator.applyAsInt(value) & 0xffff;
        return value;
    }
    static int runCopyOf(Class<?> model) throws Exception {
        IntUnaryOperator operator = (IntUnaryOperator) make(watchedCopyOf(model));
        int sum = 0;
        for (int i = 0; i < 3000; i++) sum += repeat(operator, 20);
        return sum;
    }

    // Each class is likely to lie where the last one did, so a stale guard or cache would take it for that one.
    static void reusedAddresses() throws Exception {
        for (int round = 0; round < 6; round++) {
            System.out.println("round " + round + ": " + runCopyOf(round % 2 == 0 ? Adder.class : Tripler.class));
            survives();
        }
    }

    // The constraint on Token ties each taker's loader to the giver's, and has to outlast them.
    static void constraints() throws Exception {
        Single giver = new Single(Giver.class, null);
        for (int round = 0; round < 5; round++) {
            ((Runnable) make(new Single(Taker.class, giver).load())).run();
            System.gc();
        }
        System.out.println("constrained: " + (Class.forName(Token.class.getName(), false, giver) == Token.class));
    }

    public static void main(String[] args) throws Throwable {
        check("loader", Class::getClassLoader, loader -> ((Single) loader).load().getName());
        check("mirror", type -> type, type -> ((Class<?>) type).getMethod("step").invoke(null));
        check("instance", Unloading::make, object -> ((IntUnaryOperator) object).applyAsInt(1));
        check("array", type -> Array.newInstance(type, 0, 0), array -> array.getClass().getName());
        check("backtrace", Unloading::thrownBy, error -> ((Throwable) error).getStackTrace()[0].getMethodName());
        check("handle", type -> MethodHandles.publicLookup().findStatic(type, "step", MethodType.methodType(int.class)),
              handle -> (int) ((MethodHandle) handle).invokeExact());
        check("subclass", type -> make(new Single(Heir.class, (Single) type.getClassLoader()).load()),
              heir -> ((IntUnaryOperator) heir).applyAsInt(2));
        check("proxy", type -> Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {IntSupplier.class}, (p, m, a) -> 7),
              proxy -> ((IntSupplier) proxy).getAsInt());
        frames();
        System.out.println("no frame: kept " + survives());
        reusedAddresses();
        constraints();
    }
}

// What keeps a hidden class loaded while its loader lives, and that nothing stale is left when one goes.
// options: -Xmx32m
import static java.lang.invoke.MethodHandles.Lookup.ClassOption.*;

import java.lang.invoke.*;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.ref.WeakReference;
import java.lang.reflect.Array;
import java.util.*;
import java.util.function.*;

public class HiddenUnloading {
    interface Step<T, R> { R apply(T value) throws Throwable; }

    static Object kept;
    static WeakReference<Class<?>> watched;

    static int step() { return 1; }

    static byte[] fileOf(String name) throws Exception {
        return ClassLoader.getSystemResourceAsStream(name + ".class").readAllBytes();
    }
    static Lookup watchedCopyOf(String name, Lookup.ClassOption... options) throws Exception {
        Lookup lookup = MethodHandles.lookup().defineHiddenClass(fileOf(name), true, options);
        watched = new WeakReference<>(lookup.lookupClass());
        return lookup;
    }
    static Object make(Lookup lookup) throws Exception { return lookup.lookupClass().getDeclaredConstructor().newInstance(); }

    // Only a full heap is sure to clear the soft references in the caches of method handles.
    static void clearSoftReferences() {
        try {
            kept = new Object[] {kept, new long[5 << 20]};
        } catch (OutOfMemoryError expected) {
            System.gc();
        }
    }
    static boolean survives() throws InterruptedException {
        for (int i = 0; i < 4 && !watched.refersTo(null); i++) {
            clearSoftReferences();
            Thread.sleep(2);
        }
        return !watched.refersTo(null);
    }

    static void keep(Step<Lookup, Object> link) throws Throwable { kept = link.apply(watchedCopyOf("HiddenAdder")); }
    static void use(Step<Object, Object> user) throws Throwable { System.out.print(user.apply(kept)); }

    static void check(String what, Step<Lookup, Object> link, Step<Object, Object> user) throws Throwable {
        keep(link);
        System.out.print(what + ": kept " + survives() + ", gives ");
        use(user);
        kept = null;
        System.out.println(", then kept " + survives());
    }

    @SuppressWarnings("unchecked")
    static void frames() throws Exception {
        // Once the call is made, the receiver is dead in every frame.
        ((Consumer<Runnable>) make(watchedCopyOf("HiddenAdder"))).accept(() -> {
            clearSoftReferences();
            System.out.println("frame: kept " + !watched.refersTo(null));
        });
    }

    static int repeat(IntUnaryOperator operator) {
        int value = 1;
        for (int i = 0; i < 20; i++) value = operator.applyAsInt(value) & 0xffff;
        return value;
    }
    static int runCopyOf(String name) throws Exception {
        IntUnaryOperator operator = (IntUnaryOperator) make(watchedCopyOf(name));
        int sum = 0;
        for (int i = 0; i < 3000; i++) sum += repeat(operator);
        return sum;
    }

    static long mix(short a, double b, long c) { return a + (long) b + c; }

    // The site is linked once, to a hidden class that soon only the site leads to.
    static long callLinkedSite() throws Throwable {
        MethodType type = MethodType.methodType(long.class, short.class, double.class, long.class);
        return (long) MethodHandles.lookup().findStatic(HiddenUnloading.class, "mix", type).invoke((short) 1, 2f, 3);
    }

    public static void main(String[] args) throws Throwable {
        check("mirror", Lookup::lookupClass, type -> ((Class<?>) type).getClassLoader() == HiddenUnloading.class.getClassLoader());
        check("instance", HiddenUnloading::make, object -> ((IntUnaryOperator) object).applyAsInt(1));
        check("array", lookup -> Array.newInstance(lookup.lookupClass(), 0, 0), array -> array.getClass().getName().split("/")[0]);
        check("handle", lookup -> lookup.findStatic(lookup.lookupClass(), "describe", MethodType.methodType(String.class, int.class)),
              handle -> (String) ((MethodHandle) handle).invokeExact(4));
        check("nestmate", lookup -> lookup.defineHiddenClass(fileOf("HiddenTripler"), true, NESTMATE).lookupClass(),
              mate -> ((Class<?>) mate).getNestHost().getName().split("/")[0]);
        frames();
        System.out.println("no frame: kept " + survives());
        watchedCopyOf("HiddenAdder", NESTMATE);
        System.out.println("in a lasting nest: kept " + survives());
        watchedCopyOf("HiddenAdder", STRONG);
        System.out.println("strong: kept " + survives());

        // Each class is likely to lie where the last one did, so a stale link would take it for that one.
        for (int round = 0; round < 6; round++) {
            System.out.println(runCopyOf(round % 2 == 0 ? "HiddenAdder" : "HiddenTripler") + " " + callLinkedSite());
            survives();
        }
    }
}

class HiddenAdder implements IntUnaryOperator, Consumer<Runnable> {
    public int applyAsInt(int x) { return x + HiddenUnloading.step(); }
    public void accept(Runnable action) { action.run(); }
    static String describe(int x) { return "number " + x; }
}

class HiddenTripler implements IntUnaryOperator {
    public int applyAsInt(int x) { return x * 3; }
}

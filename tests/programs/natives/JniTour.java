// Checks JNI through a library of our own: the calling convention, each family of functions,
// references across collections, exceptions, binding by name and by registration, attached threads.
import java.lang.reflect.*;
import java.nio.ByteBuffer;
import java.util.*;

public class JniTour {
    interface Named { default String name() { return "interface"; } }
    static class Base implements Named { @Override public String toString() { return "base"; } }
    static class Derived extends Base {
        static long total = 1L << 40;
        volatile short small = -2;
        String text;

        Derived(String text) { this.text = text; }
        @Override public String toString() { return "derived " + text; }
    }
    interface Step { Object run() throws Throwable; }

    static native String spill(int a, double b, long c, float d, byte e, double f, short g, double h, char i, double j,
        boolean k, double l, String m, double n, Object o, float p, int q, double r, long s, float t, int u, int v, int w);
    static native boolean dirtyBoolean();
    static native byte dirtyByte();
    static native char dirtyChar();
    static native short dirtyShort();
    static native float half(float value);
    static native int over_loaded(int[] values);
    static native int over_loaded(String text);
    static native int caf\u00e9();
    static native int registered();
    static native void unregister();
    static native void register(String name);
    synchronized native boolean holdsOwnLock();
    static native String[] callThreeWays();
    static native Object[] dispatch();
    static native void bumpFields(Derived target);
    static native void releaseModes(int[] values);
    static native void region(long[] values, int start, int length);
    static native void store(Object[] array, Object value);
    static native int criticalSum(byte[] bytes);
    static native String strings(String text);
    static native String references(Object kept);
    static native boolean churn(int rounds, Object kept);
    static native Throwable catchFrom(Step step);
    static native void throwNew(String className);
    static native void findMissing(boolean method);
    static native Object allocate(Class<?> type);
    static native Object roundTrip(Member member);
    static native ByteBuffer wrap();
    static native long capacityOf(Object buffer);
    static native void fromOwnThread(ThreadGroup group);
    static native void unbound(long[] values);

    static String echo(boolean z, byte b, char c, short s, int i, long j, float f, double d, Object l) {
        return z + " " + b + " " + (int) c + " " + s + " " + i + " " + j + " " + f + " " + d + " " + l;
    }

    static Thread attached;

    static void visit() {
        attached = Thread.currentThread();
        System.out.println(attached.getName() + " in " + attached.getThreadGroup().getName() + ", daemon " + attached.isDaemon()
            + ", frames " + new Throwable().getStackTrace().length);
    }

    static void show(String name, Step step) {
        try {
            Object result = step.run();
            System.out.println(name + ": " + (result instanceof Object[] array ? Arrays.toString(array) : result));
        } catch (NoSuchMethodError | NoSuchFieldError | ArrayStoreException e) {
            System.out.println(name + ": " + e.getClass());
        } catch (Throwable t) {
            System.out.println(name + ": " + t);
        }
    }

    public static void main(String[] args) {
        System.loadLibrary("JniTour");
        show("spill", () -> spill(-1, 2.5, 3L << 40, 4.5f, (byte) -5, 6, (short) -7, 8, '\uffff', 10, true, 12, "m", 14, null, 16.5f, 17, 18, -19, 20.5f, 21, 22, 23));
        show("narrow results", () -> (dirtyBoolean() == true) + " " + dirtyByte() + " " + (int) dirtyChar() + " " + dirtyShort() + " " + half(3));
        show("mangled names", () -> over_loaded(new int[3]) + " " + over_loaded("four") + " " + caf\u00e9());
        show("registered on load", JniTour::registered);
        show("unregistered", () -> { unregister(); return registered(); });
        show("registered again", () -> { register("registered"); return registered(); });
        show("no such native", () -> { register("absent"); return null; });
        show("unbound", () -> { unbound(null); return null; });
        JniTour tour = new JniTour();
        show("synchronized", () -> tour.holdsOwnLock() + " " + Thread.holdsLock(tour));
        show("three forms", JniTour::callThreeWays);
        show("dispatch", JniTour::dispatch);
        Derived derived = new Derived("old");
        show("fields", () -> { bumpFields(derived); return derived + " " + derived.small + " " + Derived.total; });
        show("release modes", () -> { int[] values = {1, 2, 3}; releaseModes(values); return Arrays.toString(values); });
        for (int[] range : new int[][] {{1, 2}, {3, 0}, {2, 2}, {-1, 1}, {0, -1}, {1, Integer.MAX_VALUE}}) {
            show("region", () -> { long[] values = {1, 2, 3}; region(values, range[0], range[1]); return Arrays.toString(values); });
        }
        show("bad store", () -> { store(new String[1], 1); return null; });
        show("store beyond", () -> { store(new String[0], ""); return null; });
        show("critical", () -> criticalSum(new byte[] {1, 2, -4}));
        show("strings", () -> strings("a\0\u00e9\ud83d\ude00").codePoints().boxed().toList());
        show("references", () -> references(new StringBuilder("kept")));
        show("churn", () -> churn(3_000_000, derived));
        show("caught", () -> catchFrom(() -> { throw new IllegalStateException("from Java"); }).getMessage());
        show("thrown", () -> { throwNew("java/io/IOException"); return null; });
        show("no class", () -> { throwNew("no/Such"); return null; });
        show("no method", () -> { findMissing(true); return null; });
        show("no field", () -> { findMissing(false); return null; });
        show("allocated", () -> allocate(Derived.class));
        show("abstract", () -> allocate(Number.class));
        show("method", () -> roundTrip(Base.class.getMethod("toString")));
        show("field", () -> roundTrip(Derived.class.getDeclaredField("text")));
        show("buffers", () -> wrap().get(1) + " " + capacityOf(wrap().asShortBuffer()) + " " + capacityOf(ByteBuffer.allocate(1)) + " " + capacityOf(""));
        show("attached", () -> { fromOwnThread(new ThreadGroup("guests")); return attached.getState(); });
    }
}

// Checks that hashes, locks, interned strings, statics and weak referents follow their objects.
// options: -Xmx48m
import java.lang.ref.WeakReference;
import java.util.*;

public class MovingObjects {
    static Object garbage;
    static final Map<Object, Integer> HASHES = new IdentityHashMap<>();

    static void collectYoung() { for (int i = 0; i < 6000; i++) garbage = new byte[4000]; }

    static void collectBothWays() {
        collectYoung();
        System.gc();
        collectYoung();
    }

    static Object hashed(Object object) {
        HASHES.put(object, System.identityHashCode(object));
        return object;
    }

    static boolean lockDeeply(Object lock, int depth) {
        if (depth == 0) { collectBothWays(); return true; }
        synchronized (lock) { return lockDeeply(lock, depth - 1) && Thread.holdsLock(lock); }
    }

    static void locksAndHashes() {
        Object hashedFirst = hashed(new Object()), lockedFirst = new int[3], deep = new Object();
        synchronized (hashedFirst) {
            synchronized (lockedFirst) {
                hashed(lockedFirst);
                System.out.println("held " + lockDeeply(deep, 600) + " " + Thread.holdsLock(hashedFirst) + " " + Thread.holdsLock(lockedFirst));
            }
        }
        System.out.println("held " + Thread.holdsLock(deep) + " " + Thread.holdsLock(hashedFirst) + " " + Thread.holdsLock(lockedFirst));
        Object[] many = new Object[150_000];
        for (int i = 0; i < many.length; i++) many[i] = hashed(new Object());
        for (Object each : many) synchronized (each) { garbage = each; }
        collectBothWays();
        int changed = 0;
        for (var entry : HASHES.entrySet()) if (entry.getValue() != entry.getKey().hashCode()) changed++;
        System.out.println("changed hashes " + changed + ", mostly distinct " + (new HashSet<>(HASHES.values()).size() > 149_000));
        HASHES.clear();
    }

    static String text(int number) { return (number % 2 == 0 ? "\u00e9" : "\u4e16").concat(Integer.toString(number)); }

    static void strings() {
        String[] kept = new String[3000];
        for (int i = 0; i < kept.length; i++) {
            kept[i] = text(i).intern();
            if (i % 1000 == 0) collectYoung();
        }
        WeakReference<String> dropped = new WeakReference<>(text(-1).intern());
        collectBothWays();
        int same = 0;
        for (int i = 0; i < kept.length; i++) if (text(i).intern() == kept[i]) same++;
        System.out.println("interned " + same + ", literals " + (kept[0] == "\u00e90") + " " + (kept[1] == "\u4e161") + ", dropped " + dropped.get());
    }

    /** Young objects that only an old array, a static field or a weak reference's holder keeps. */
    static void oldToYoung() {
        Object[] old = new Object[100_000];
        System.gc();
        List<WeakReference<Object>> weak = new ArrayList<>();
        for (int i = 0; i < old.length; i += 127) weak.add(new WeakReference<>(old[i] = new int[] {i}));
        old[old.length - 1] = new StringBuilder("last");
        collectYoung();
        int intact = 0;
        for (int i = 0; i < old.length; i += 127) if (weak.get(i / 127).get() == old[i] && ((int[]) old[i])[0] == i) intact++;
        System.out.println("intact " + intact + " " + old[old.length - 1]);
    }

    public static void main(String[] args) {
        locksAndHashes();
        strings();
        oldToYoung();
    }
}

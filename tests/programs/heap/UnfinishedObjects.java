// An object is finalized only if Object's constructor ran for it (JLS 12.6.1), in either tier.
import java.util.concurrent.atomic.AtomicInteger;

@SuppressWarnings("deprecation")
public class UnfinishedObjects {
    static final AtomicInteger FINALIZED = new AtomicInteger();
    static final AtomicInteger LEAKED = new AtomicInteger();
    static Object kept;

    static class Guarded {
        Guarded(int number) { this(number, check(number)); }
        private Guarded(int number, boolean checked) {
            if (number % 3 == 1) throw new IllegalStateException("too late");
        }
        static boolean check(int number) {
            if (number % 3 == 0) throw new SecurityException("in time");
            return true;
        }
    }
    static class Finalizable extends Guarded {
        Finalizable(int number) { super(number); }
        @Override protected void finalize() { FINALIZED.incrementAndGet(); }
    }
    static class Refused extends Guarded {
        Refused() { super(0); }
        @Override protected void finalize() { LEAKED.incrementAndGet(); }
    }

    static void make(int number, boolean finalizable) {
        try {
            kept = !finalizable ? new Guarded(number) : number % 3 == 0 ? new Refused() : new Finalizable(number);
        } catch (RuntimeException e) {
            kept = null;
        }
    }

    public static void main(String[] args) throws Exception {
        // The constructors are compiled before any finalizer has been seen.
        for (int i = 0; i < 30_000; i++) make(i, false);
        for (int i = 0; i < 30_000; i++) make(i, true);
        kept = null;
        for (int i = 0; i < 200 && FINALIZED.get() < 20_000; i++) {
            System.gc();
            System.runFinalization();
        }
        System.out.println(FINALIZED + " finalized, " + LEAKED + " leaked");
    }
}

/** With the heap all but full, frames with a removed object deoptimise inside a lock and a `try`. */
public class DeoptimisingWhenFull {
    record Link(Link next) {}

    static final Object LOCK = new Object();
    static Link ballast;
    static int entered, left, sum;

    static void work(int x) {
        synchronized (LOCK) {
            try {
                entered++;
                long[] local = new long[16];
                local[1] = x;
                if (x < 0) sum = 0;
                sum += local[1];
            } finally {
                left++;
            }
        }
    }

    public static void main(String[] args) {
        for (int i = 0; i < 20_000; i++) work(i);
        try {
            for (;;) ballast = new Link(ballast);
        } catch (OutOfMemoryError full) {
            // It stays so.
        }
        for (int i = 0; i < 500_000; i++) {
            try {
                work(i);
            } catch (OutOfMemoryError possible) {
                // What matters is how the frame ended.
            }
        }
        ballast = null;
        System.out.println((entered - left) + " " + (Thread.holdsLock(LOCK) ? 1 : 0));
    }
}

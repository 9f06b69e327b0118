// Checks rare shapes of graph: contradictory types, constants behind checks, and constants that are set late.
import java.util.Objects;

public class UnusualGraphs {
    static int[] numbers = {1, 2, 3};
    static Object[] names = {"a", "b", "c"};
    static boolean yes = true, no;

    static Object element(Object array, boolean holdsObjects) {
        return holdsObjects ? ((Object[]) array)[1] : "primitive";
    }

    static Object elementReversed(Object array, boolean holdsPrimitives) {
        return holdsPrimitives ? "primitive" : ((Object[]) array)[1];
    }

    /** The shared profile has the compiler load an object from what it knows to be an int[]. */
    static int impossibleLoad() {
        return element(numbers, no).hashCode() + element(names, yes).hashCode()
            + elementReversed(numbers, yes).hashCode() + elementReversed(names, no).hashCode();
    }

    /** The array is removed, and its length is a constant behind a check. */
    static int checkedLength(int limit, boolean rare) {
        int[] array = new int[Objects.checkIndex(3, limit)];
        array[1] = limit;
        return rare ? array.length * 1000 + array[1] : array[1];
    }

    static volatile boolean ready = true;
    static volatile int seen;

    static int waitAndRead(int reads) {
        int sum = 0;
        while (reads > 0) {
            if (ready ^ (++seen % 4 == 0 && Thread.currentThread() != reader)) {
                sum += Slow.VALUE;
                reads--;
            }
        }
        return sum;
    }

    static final Thread reader = new Thread(() -> System.out.println("late constant " + waitAndRead(3)));

    /** The reader enters code that was compiled while VALUE was still 0. */
    static class Slow {
        static final int VALUE;

        static {
            for (int i = 0; i < 20_000; i++) waitAndRead(5);
            ready = false;
            int before = seen;
            reader.start();
            while (seen - before < 100) Thread.yield();
            VALUE = 7;
        }

        static void initialize() {}
    }

    public static void main(String[] args) throws InterruptedException {
        int sum = 0;
        for (int i = 0; i < 20_000; i++) sum += impossibleLoad();
        System.out.println("impossible load " + sum);
        for (int i = 0; i < 20_000; i++) sum += checkedLength(5 + i, false);
        System.out.println("checked length " + checkedLength(9, true));
        Slow.initialize();
        ready = true;
        reader.join();
    }
}

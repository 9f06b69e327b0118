// Checks the natives of the library's internal Unsafe that its public wrappers seldom reach.
// options: --add-exports=java.base/jdk.internal.misc=ALL-UNNAMED
import java.util.Arrays;
import jdk.internal.misc.Unsafe;

public class RawMemory {
    static final Unsafe U = Unsafe.getUnsafe();

    static class Late {
        static int value = 3;
        Object reference = "first";
        long wide = -1;
        static { System.out.println("initialised"); }
    }

    static void fails(Runnable action) {
        try { action.run(); System.out.println("no exception"); } catch (Throwable t) { System.out.println(t.getClass()); }
    }

    public static void main(String[] args) throws Exception {
        System.out.println(U.shouldBeInitialized(Late.class));
        U.ensureClassInitialized(Late.class);
        System.out.println(U.shouldBeInitialized(Late.class));
        for (Class<?> type : new Class<?>[] {boolean[].class, char[].class, float[].class, long[].class}) {
            System.out.println(type.getSimpleName() + " " + U.arrayIndexScale(type));
        }

        Late old = new Late();
        long reference = U.objectFieldOffset(Late.class, "reference"), wide = U.objectFieldOffset(Late.class, "wide");
        System.gc();
        System.out.println(U.compareAndExchangeReference(old, reference, "other", "lost") + " " + old.reference);
        // The young string is reachable only through the old object, so the exchange must mark its card.
        System.out.println(U.compareAndExchangeReference(old, reference, "first", new String("young")));
        for (int i = 0; i < 200_000; i++) args = new String[200];
        System.out.println(old.reference + " " + U.compareAndExchangeLong(old, wide, 0xffffffffL, 1) + " " + U.compareAndSetLong(old, wide, -1, 1L << 40) + " " + old.wide);

        byte[] bytes = {1, 2, 3, 4, 5, 6, 7, -8, 0, 0};
        long base = Unsafe.ARRAY_BYTE_BASE_OFFSET;
        System.out.println((U.getBoolean(bytes, base + 1) == true) + " " + U.getByteVolatile(bytes, base + 7) + " " + (int) U.getCharVolatile(bytes, base + 6) + " " + U.getShort(bytes, base + 6));
        for (int size : new int[] {2, 4, 8}) {
            U.copySwapMemory(bytes, base, bytes, base + 2, 8, size);
            System.out.println(Arrays.toString(bytes));
        }

        fails(() -> U.objectFieldOffset(Late.class, "absent"));
        fails(() -> U.objectFieldOffset(Late.class.getDeclaredFields()[0]));
        fails(() -> U.staticFieldBase(Late.class.getDeclaredFields()[1]));
        fails(() -> U.allocateMemory(Long.MAX_VALUE - 7));
        fails(() -> U.defineClass("Short", bytes, 5, 6, null, null));
        fails(() -> U.defineClass("Bad", bytes, 0, 10, null, null));
    }
}

// Crashes its own process, in the way that its argument names.
import sun.misc.Unsafe;

public class Faults {
    static final Unsafe UNSAFE = findUnsafe();

    static native void dereferenceNull();
    static native int overflowStack(int depth);
    static native void abortInMalloc();

    static Unsafe findUnsafe() {
        try {
            var field = Unsafe.class.getDeclaredField("theUnsafe");
            field.setAccessible(true);
            return (Unsafe) field.get(null);
        } catch (ReflectiveOperationException failure) {
            throw new AssertionError(failure);
        }
    }

    static int read(long address) {
        return UNSAFE.getInt(address);
    }

    public static void main(String[] args) throws Exception {
        System.loadLibrary("Faults");
        switch (args[0]) {
            case "native" -> dereferenceNull();
            case "overflow" -> overflowStack(0);
            case "malloc" -> abortInMalloc();
            case "unsafe" -> {
                long good = UNSAFE.allocateMemory(4);
                for (int left = 1000; left >= 0; left--) read(left > 0 ? good : 8);
            }
            case "nameless" -> {
                Thread thread = Thread.currentThread();
                UNSAFE.putObject(thread, UNSAFE.objectFieldOffset(Thread.class.getDeclaredField("name")), null);
                dereferenceNull();
            }
            case "threads" -> {
                for (int i = 0; i < 8; i++) new Thread(Faults::dereferenceNull).start();
            }
            default -> throw new IllegalArgumentException(args[0]);
        }
    }
}

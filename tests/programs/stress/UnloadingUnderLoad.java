// Threads run shared, hot code on classes that die young, while collections and compiles go on.
// options: -Xmx48m
import java.lang.invoke.*;
import java.lang.reflect.Method;
import java.util.*;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

public class UnloadingUnderLoad extends ClassLoader {
    public static class Plus implements IntUnaryOperator {
        static final byte[] BALLAST = new byte[100_000];
        public int applyAsInt(int x) { return x + 3; }
        public static int twice(int x) { return IntStream.of(x, x).map(y -> y + 3).sum(); }
    }
    public static class Times implements IntUnaryOperator {
        static final byte[] BALLAST = new byte[100_000];
        public int applyAsInt(int x) { return x * 5; }
        public static int twice(int x) { return IntStream.of(x, x).map(y -> y * 5).sum(); }
    }

    static long exercise(byte[] bytes, int calls) throws Throwable {
        Class<?> type = new UnloadingUnderLoad().defineClass(null, bytes, 0, bytes.length);
        IntUnaryOperator operator = (IntUnaryOperator) type.getConstructor().newInstance();
        Method method = type.getMethod("twice", int.class);
        MethodHandle handle = MethodHandles.lookup().unreflect(method);
        long sum = IntStream.range(0, calls * 4).map(operator).sum();
        for (int i = 0; i < calls; i++) sum += (int) method.invoke(null, i) + (int) handle.invokeExact(i);
        return sum;
    }

    static byte[] bytesOf(Class<?> type) throws Exception {
        return getSystemResourceAsStream(type.getName() + ".class").readAllBytes();
    }

    public static void main(String[] args) throws Exception {
        byte[][] models = {bytesOf(Plus.class), bytesOf(Times.class)};
        long[] sums = new long[3];
        List<Thread> workers = new ArrayList<>();
        for (int number = 0; number < sums.length; number++) {
            int own = number;
            workers.add(new Thread(() -> {
                try {
                    for (int round = 0; round < 300; round++) {
                        sums[own] += exercise(models[(round + own) % 2], round % 15 == own ? 3000 : 30);
                        if (round % 40 == own) System.gc();
                    }
                } catch (Throwable e) {
                    e.printStackTrace(System.out);
                }
            }));
        }
        workers.forEach(Thread::start);
        for (Thread worker : workers) worker.join();
        System.out.println(Arrays.toString(sums));
    }
}

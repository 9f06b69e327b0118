// Methods that each optimisation must and must not change: tests/e2e/optimization_test.py reads their graphs.
// After the warm-up, `surprise` breaks each speculation while the compiled frame has work in hand.
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MutableCallSite;
import java.util.Arrays;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntUnaryOperator;

public class Shapes {
    static class Counter {
        int count, step = 3;
        volatile int flag;

        synchronized int next() { return count += step; }
    }

    record Scale(int factor) {}

    static final Scale CONSTANT_SCALE = new Scale(77);
    static Scale scale = new Scale(77);
    static final Counter COUNTER = new Counter();
    static final AtomicInteger ATOMIC = new AtomicInteger();
    static final MutableCallSite SITE = new MutableCallSite(MethodHandles.constant(int.class, 5));
    static final MethodHandle INVOKER = SITE.dynamicInvoker();
    static Object escaped;
    static int effects;

    static int oneWay(int x) { int y = x + 7; return x < 0 ? y * x : y; }
    static int bothWays(int x) { int y = x + 7; return (x & 1) == 0 ? y * x : y; }

    static int unchangedInLoop(int x, int n) {
        for (int i = 0; i < n; i++) { effects += x; if (n < 0) x = i; }
        return x;
    }
    static int changedInLoop(int x, int n) {
        for (int i = 0; i < n; i++) { effects += x; if (n > 0) x = i; }
        return x;
    }

    static int unpredictable(int x, int y) { return (x & 1) == 0 ? x + y : x - y; }
    static int predictable(int x, int y) { return (x & 15) == 0 ? x + y : x - y; }

    static int sameProduct(int x, int y) { return x * y ^ (x * y >> 3); }
    static int otherProduct(int x, int y) { return x * y ^ (x * x >> 3); }
    static int sameLoad(Counter a, Counter b) { int first = a.step; b.count = 1; return first + a.step; }
    static int aliasedLoad(Counter a, Counter b) { int first = a.step; b.step = 4; return first + a.step; }
    static int volatileLoad(Counter a) { return a.flag + a.flag; }

    static boolean isWanted(int x) {
        if ((x & 1) == 0) { effects++; return false; }
        effects--;
        return true;
    }
    static void threaded(int x) { if (isWanted(x)) effects += x; }
    static boolean notThreaded(int x) { boolean wanted = isWanted(x); if (wanted) effects += x; return wanted; }

    static int localObject(int x) {
        Counter counter = new Counter();
        counter.count = x;
        if (x < 0) escaped = counter;
        return counter.count + counter.step;
    }
    static int escapingObject(int x) { Counter counter = new Counter(); escaped = counter; return counter.step + x; }
    static int localArray(int x) { int[] pair = {x, x + 1}; return pair[0] + pair[1]; }
    static int indexedArray(int x) { int[] pair = {x, x + 1}; return pair[x & 1]; }

    static int localLock(int x) {
        Counter counter = new Counter();
        synchronized (counter) { return counter.next() + (x < 0 && Thread.holdsLock(counter) ? 100 : 0); }
    }
    static int sharedLock() { return COUNTER.next(); }

    static int localBox(int x) {
        Integer box = x;
        if (x < 0) escaped = box;
        return box + 1;
    }
    static int escapingBox(int x) { Integer box = x; escaped = box; return box + 1; }

    static int invariant(Counter a, int[] out, int n) {
        for (int i = 0; i < n; i++) out[i] += a.step;
        return n;
    }
    static int variant(Counter a, Counter b, int n) {
        int sum = 0;
        for (int i = 0; i < n; i++) { sum += a.step; b.step = i; }
        return sum;
    }

    static void counted(int[] data, int n) { for (int i = 0; i < n; i++) data[i + 1] += i; }
    static void scattered(int[] data, int n) { for (int i = 0; i < n; i++) data[i * i % n] += i; }

    static int checkedOnPath(Object x) { return x instanceof Counter counter ? counter.step : effects++; }
    static long narrowConstant(long x) { return x + 0x1234; }
    static long wideConstant(long x) { return x + 0x123456789aL; }
    static int unusedQuotient(int x, int y) { int unused = x / y; return x; }

    static int constantField(int x) { return x * CONSTANT_SCALE.factor(); }
    static int variableField(int x) { return x * scale.factor(); }
    static int mutableField(int x) { return x * COUNTER.step; }
    static int callSiteTarget(boolean relinks) throws Throwable {
        int before = (int) INVOKER.invokeExact();
        relink(relinks);
        return 100 * before + (int) INVOKER.invokeExact();
    }
    static void relink(boolean really) { if (really) SITE.setTarget(MethodHandles.constant(int.class, 6)); }

    static long byConstant(int x, long y) { return x / 7 + x % 8 + y / 10 + y % 1000; }
    static int byVariable(int x, int y) { return x / y; }

    static final IntUnaryOperator[] OPERATORS = {x -> x + 1, x -> x + 2, x -> x + 3, x -> x + 4, x -> x + 5, x -> x + 6,
        x -> x + 7, x -> x + 8, x -> x + 9, x -> x + 10, x -> x + 11, x -> x + 12, x -> x * x};
    static int shared(IntUnaryOperator operator, int x) { return operator.applyAsInt(x); }
    static int oneOperator(IntUnaryOperator operator, int x) { int y = x + 3; return y + shared(operator, x); }
    static int everyOperator(IntUnaryOperator operator, int x) { int y = x + 3; return y + shared(operator, x); }

    static long longLoop(int n) {
        long sum = 0;
        for (int i = 0; i < n; i++) sum += i == 400_000 ? -sum / 3 : i;
        return sum;
    }
    static long shortLoop(int n) {
        long sum = 0;
        for (int i = 0; i < n; i++) sum += i;
        return sum;
    }

    static int bits(int x) { return Integer.bitCount(x) + Integer.numberOfLeadingZeros(x) + Integer.reverseBytes(x); }
    static double reals(double x) { return Math.sqrt(x) + Math.floor(x) + Math.abs(x); }
    static int classes(Object x) { return x.getClass().isArray() || String.class.isInstance(x) ? 1 : 0; }
    static int atomics(int x) { return ATOMIC.compareAndSet(x, 0) ? 0 : ATOMIC.getAndAdd(x); }
    static void copy(int[] data, int n) { data[0]++; System.arraycopy(data, 0, data, 1, n); }
    static int index(int x, int n) { effects++; return Objects.checkIndex(x, n); }

    static long warmUp(int i, Counter a, Counter b, int[] data) throws Throwable {
        threaded(i);
        counted(data, 8);
        scattered(data, 8);
        copy(data, 4);
        return oneWay(i) + bothWays(i) + unchangedInLoop(i, 3) + changedInLoop(i, 3) + unpredictable(i, 5) + predictable(i, 5)
            + sameProduct(i, 5) + otherProduct(i, 5) + sameLoad(a, b) + aliasedLoad(a, b) + volatileLoad(a)
            + (notThreaded(i) ? 1 : 0) + localObject(i) + escapingObject(i) + localArray(i) + indexedArray(i) + localLock(i)
            + sharedLock() + localBox(i) + escapingBox(i) + invariant(a, data, 8) + variant(a, b, 8)
            + checkedOnPath(i % 2 == 0 ? a : data) + narrowConstant(i) + wideConstant(i) + unusedQuotient(i, 3)
            + constantField(i) + variableField(i) + mutableField(i) + callSiteTarget(false) + byConstant(i, -i)
            + byVariable(i, 3) + everyOperator(OPERATORS[i % 12], i) + oneOperator(OPERATORS[12], i) + bits(i)
            + (long) reals(i * 0.3) + classes(i % 2 == 0 ? a : data) + atomics(i & 3) + index(i & 3, 4);
    }

    static void failing(String name, int[] data, Runnable body) {
        try {
            body.run();
        } catch (RuntimeException e) {
            System.out.println(name + " " + e.getClass().getName() + " " + Arrays.toString(data) + " " + effects);
        }
    }

    static void surprise(Counter a) throws Throwable {
        System.out.println("branch " + oneWay(-3));
        System.out.println("object " + localObject(-3) + " " + ((Counter) escaped).count + " " + ((Counter) escaped).step);
        System.out.println("lock " + localLock(-3));
        System.out.println("box " + localBox(-3) + " " + (escaped == Integer.valueOf(-3)));
        System.out.println("aliases " + aliasedLoad(a, a) + " " + variant(a, a, 8));
        System.out.println("hoisted " + invariant(null, new int[1], 0));
        System.out.println("call site " + callSiteTarget(true));
        System.out.println("receiver " + oneOperator(OPERATORS[0], 9));
        int[] data = new int[5];
        failing("range", data, () -> counted(data, 8));
        failing("quotient", data, () -> unusedQuotient(1, 0));
        failing("copy", data, () -> copy(data, 5));
        failing("index", data, () -> index(4, 4));
    }

    public static void main(String[] args) throws Throwable {
        Counter a = new Counter(), b = new Counter();
        int[] data = new int[10];
        for (IntUnaryOperator operator : OPERATORS) shared(operator, 0);  // The last finds no room in the profile.
        long sum = 0;
        for (int i = 0; i < 12_000; i++) sum += warmUp(i, a, b, data);
        System.out.println("warm " + sum + " " + effects + " " + data[7]);
        System.out.println("loops " + longLoop(500_000) + " " + shortLoop(500));
        surprise(a);
    }
}

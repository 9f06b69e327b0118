import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Random;
import java.util.function.IntBinaryOperator;

/**
 * The fixed part of a generated program. It calls each subject with inputs that are tame at first
 * and wilder in each later phase, so that compiled code speculates and then turns out to be wrong.
 */
abstract class Harness {
    static final int PHASES = 4, CALLS = 150, LONG_LOOP = 1500, ROW = 72;

    interface Shape {
        int area(int x);

        default int edge(int x) { return area(x) + 1; }
    }

    static class Cell implements Cloneable {
        int i; long l; float f; double d; byte b; char c; short s; boolean z;
        volatile int v;
        Cell next;
        Object any;

        Cell(int i, long l) { this.i = i; this.l = l; }

        synchronized int bump(int x) {
            if (x == 128) tick();
            return i += x;
        }

        /** The two may be one cell, whose lock is then entered twice. */
        synchronized int bumpWith(Cell other, int x) { return bump(1) + other.bump(100 / (x | (2 - phase))); }

        Cell copy() {
            try { return (Cell) clone(); } catch (CloneNotSupportedException e) { throw new Error(e); }
        }
    }

    record Pair(int left, long right) {}

    static class Failure extends RuntimeException {
        final int code;

        Failure(int code) { super(null, null, false, false); this.code = code; }
    }

    static final int[] INTS = {0, 1, -1, 2, 7, 8, 31, 32, 33, 63, 64, 127, 128, -128, -129, 255, 256,
        32767, 32768, 65535, 65536, Integer.MAX_VALUE, Integer.MIN_VALUE, Integer.MAX_VALUE - 1};
    static final long[] LONGS = {0, 1, -1, 1L << 31, 1L << 32, -(1L << 31) - 1, (1L << 53) + 1,
        Long.MAX_VALUE, Long.MIN_VALUE};
    static final double[] REALS = {0, -0.0, 0.5, -1.5, 2.5, Double.NaN, 1 / 0.0, -1 / 0.0, 0x1p31,
        -0x1p31, 0x1p63, -0x1p63, 1e300, Double.MIN_VALUE, Float.MIN_VALUE};

    static Random random;
    static int phase, trips, fuse, lateClasses;
    static long trace;

    // What the subjects share. Each batch of calls starts it afresh.
    static int si; static long sl; static float sf; static double sd;
    static int[] ints; static long[] longs; static byte[] bytes; static char[] chars;
    static short[] shorts; static float[] floats; static double[] doubles; static boolean[] booleans;
    static int[] rowInts, otherInts; static long[] rowLongs; static byte[] rowBytes; static char[] rowChars;
    static short[] rowShorts; static float[] rowFloats; static double[] rowDoubles;
    static Object[] objects;
    static Cell cell;
    static Object escaped;
    static Shape shape;
    static Generated.Base base;
    static IntBinaryOperator operator;

    static void note(long x) { trace = trace * 31 + x; }

    static long bits(double x) { return Double.doubleToLongBits(x); }

    static int digest(Object x) {
        if (x instanceof Cell c) {
            return c.i + Long.hashCode(c.l ^ bits(c.f) ^ 3 * bits(c.d)) + 5 * c.b + 7 * c.c + 11 * c.s
                + (c.z ? 13 : 0) + 17 * c.v + (c.next == c ? 19 : c.next != null ? c.next.i : 0);
        }
        if (x instanceof int[] array) return Arrays.hashCode(array);
        if (x instanceof Number || x instanceof String || x instanceof Character) return x.hashCode();
        return x == null ? 0 : x instanceof Shape ? 1 : 2;
    }

    static Object element(Object array, boolean loads) { return loads && phase > 0 ? ((Object[]) array)[0] : cell; }

    static final MethodHandle SUBTRACT;
    static final Constructor<Cell> NEW_CELL;
    static final Method[] METHODS;
    static final Field[] FIELDS;

    static {
        try {
            SUBTRACT = MethodHandles.lookup().findStatic(Math.class, "subtractExact",
                MethodType.methodType(int.class, int.class, int.class));
            NEW_CELL = Cell.class.getDeclaredConstructor(int.class, long.class);
            METHODS = new Method[] {Generated.Base.class.getMethod("first", int.class),
                Shape.class.getMethod("edge", int.class), Generated.Base.class.getMethod("third", int.class),
                Math.class.getMethod("negateExact", int.class)};
            FIELDS = new Field[] {Cell.class.getDeclaredField("i"), Cell.class.getDeclaredField("l"),
                Cell.class.getDeclaredField("v"), Cell.class.getDeclaredField("s")};
        } catch (ReflectiveOperationException e) {
            throw new Error(e);
        }
    }

    static int handle(int x, int y) {
        try {
            return (int) SUBTRACT.invokeExact(x, y);
        } catch (Throwable overflow) {
            return 0;
        }
    }

    /** Each phase lets a reflective site meet one more member. */
    static int member(int which) { return (which & 0xff) % (phase + 1); }

    static int invoke(int which, Generated.Base receiver, int x) {
        try {
            return (Integer) METHODS[member(which)].invoke(receiver, x);
        } catch (InvocationTargetException thrown) {
            return thrown.getCause().getClass().getName().length();
        } catch (IllegalAccessException e) {
            throw new Error(e);
        }
    }

    static long read(int which, Cell from) {
        try {
            return FIELDS[member(which)].getLong(from);
        } catch (IllegalAccessException e) {
            throw new Error(e);
        }
    }

    static void write(int which, Cell to, int x) {
        try {
            FIELDS[member(which)].set(to, x);
        } catch (IllegalAccessException e) {
            throw new Error(e);
        }
    }

    static Cell construct(int i, long l) {
        try {
            return NEW_CELL.newInstance(i, l);
        } catch (ReflectiveOperationException e) {
            throw new Error(e);
        }
    }

    /** Now and then, changes the world under the frames that called it. */
    static void tick() {
        if (--fuse == 0) disturb();
    }

    static void disturb() {
        si = anyInt();
        if (lateClasses < Generated.LATE_CLASSES && random.nextInt(4) == 0) {
            shape = base = instanceOf("Late" + lateClasses++);
        } else if (random.nextInt(8) == 0) {
            System.gc();
        }
    }

    /** Reflection keeps a class unloaded until here, even for the verifier. */
    static Generated.Base instanceOf(String name) {
        try {
            return (Generated.Base) Class.forName("Generated$" + name).getDeclaredConstructor().newInstance();
        } catch (ReflectiveOperationException e) {
            throw new Error(e);
        }
    }

    static boolean wild() { return random.nextInt(12) < phase; }

    static int anyInt() {
        if (!wild()) return 1 + random.nextInt(phase == 0 ? 7 : 200);
        return random.nextBoolean() ? INTS[random.nextInt(INTS.length)] : random.nextInt();
    }

    static long anyLong() {
        return !wild() ? anyInt() : random.nextBoolean() ? LONGS[random.nextInt(LONGS.length)] : random.nextLong();
    }

    static double anyDouble() { return wild() ? REALS[random.nextInt(REALS.length)] : anyLong() / 4.0; }

    static float anyFloat() { return (float) anyDouble(); }

    static int anyLength() { return wild() ? random.nextInt(12) : 12; }

    static int[] anyArray() {
        if (wild() && wild()) return null;
        if (wild()) return ints;
        int[] array = new int[anyLength()];
        for (int i = 0; i < array.length; i++) array[i] = anyInt();
        return array;
    }

    static Cell anyCell() { return wild() ? (wild() ? null : cell) : new Cell(anyInt(), anyLong()); }

    static Generated.Base anyBase() {
        if (wild() && wild()) return wild() ? null : base;
        return Generated.early(random.nextInt(1 + phase * phase));
    }

    static Object anyObject() {
        if (!wild()) return anyCell();
        return switch (random.nextInt(6)) {
            case 0 -> anyInt();
            case 1 -> anyBase();
            case 2 -> anyArray();
            case 3 -> "s" + anyInt();
            case 4 -> objects;
            default -> null;
        };
    }

    static IntBinaryOperator operator(int which) {
        return switch (which & 3) {
            case 0 -> (x, y) -> x - y;
            case 1 -> Math::max;
            case 2 -> (x, y) -> x * which + y;
            default -> Integer::compare;
        };
    }

    static void reset() {
        trace = sl = si = 1;
        sd = sf = 1;
        ints = new int[12]; longs = new long[12]; bytes = new byte[12]; chars = new char[12];
        shorts = new short[12]; floats = new float[12]; doubles = new double[12]; booleans = new boolean[12];
        rowInts = new int[ROW]; rowLongs = new long[ROW]; rowBytes = new byte[ROW]; rowChars = new char[ROW];
        rowShorts = new short[ROW]; rowFloats = new float[ROW]; rowDoubles = new double[ROW];
        for (int i = 0; i < ROW; i++) {
            rowInts[i] = anyInt(); rowLongs[i] = anyLong(); rowFloats[i] = anyFloat(); rowDoubles[i] = anyDouble();
            rowBytes[i] = (byte) random.nextInt(); rowChars[i] = (char) anyInt(); rowShorts[i] = (short) anyInt();
        }
        otherInts = phase >= 2 ? rowInts : rowInts.clone();
        objects = phase == PHASES - 1 ? new Cell[12] : new Object[12];
        escaped = cell = new Cell(1, 2);
        shape = base = Generated.early(0);
        operator = operator(phase);
    }

    static long summary() {
        for (Object each : objects) note(digest(each));
        return trace + Arrays.deepHashCode(new Object[] {si, sl, sf, sd, ints, longs, bytes, chars, shorts,
            floats, doubles, booleans, rowInts, otherInts, rowLongs, rowBytes, rowChars, rowShorts, rowFloats,
            rowDoubles, digest(cell), digest(escaped), Thread.holdsLock(cell)});
    }

    static long batch(int subject) {
        random = new Random(subject * PHASES + phase);
        reset();
        fuse = phase == 0 ? -1 : 1 + random.nextInt(CALLS);
        for (int call = 0; call < CALLS; call++) {
            trips = call == 1 ? LONG_LOOP : 3;
            try {
                note(Generated.call(subject));
            } catch (RuntimeException e) {
                note(e.getClass().getName().hashCode());
            }
        }
        return summary();
    }

    /** With arguments, runs only the subjects of those numbers. */
    public static void main(String[] chosen) {
        for (phase = 0; phase < PHASES; phase++) {
            for (int subject = 0; subject < Generated.SUBJECTS; subject++) {
                if (chosen.length == 0 || Arrays.asList(chosen).contains("" + subject)) {
                    System.out.println("subject" + subject + " in phase " + phase + ": " + batch(subject));
                }
            }
        }
    }
}

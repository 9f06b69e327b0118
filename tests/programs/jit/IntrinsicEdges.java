// Checks each family of intrinsics on its usual inputs, and then on those that it leaves to the real method.
import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.lang.ref.WeakReference;
import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.IntToLongFunction;

public class IntrinsicEdges {
    static final int USUAL = 4000;
    static final long[] INTEGERS = {0, 1, -1, 127, 128, -128, -129, 0x8000, Integer.MIN_VALUE, Integer.MAX_VALUE,
        1L << 32, 0x0102030405060708L, Long.MIN_VALUE, Long.MAX_VALUE};
    static final double[] REALS = {0, -0.0, 0.5, -0.5, 1.5, 2.5, -2.5, 0.1, 0x1p52 + 1, 1e300, Double.MIN_VALUE,
        1 / 0.0, -1 / 0.0, Double.NaN};
    static final Object[] OBJECTS = {"text", 1, new int[1], new String[1], new Object[0], new int[0][], new Object(), null};
    static final Class<?>[] CLASSES = {String.class, Number.class, Comparable.class, int[].class, Object[].class,
        Comparable[].class, Cloneable.class, Object.class, int.class, void.class, null};
    static final String[] STRINGS = {"", "a", "ab", new String("ab"), "ac", "\u1234b", "a\uffff", null};
    static final String[] TEXTS = {"", "a", "b", "abababac", "abababab", "abababab\u00ff", "ababababababababc", "\u0080a", "a\u0161"};
    static final int[] SOUGHT = {'a', 'c', 0xff, 0x161, -159};
    static final VarHandle BYTES = MethodHandles.arrayElementVarHandle(byte[].class);
    static final VarHandle FLOATS = MethodHandles.arrayElementVarHandle(float[].class);

    static class Sheep {
        int wool = 3;

        Sheep copy() {
            try { return (Sheep) clone(); } catch (CloneNotSupportedException e) { throw new IllegalStateException(); }
        }
    }

    static class Dolly extends Sheep implements Cloneable {}

    static long integer(int i) { return INTEGERS[i % INTEGERS.length]; }

    static double real(int i) { return REALS[i % REALS.length]; }

    static long bits(double value) { return Double.doubleToLongBits(value); }

    static int bit(boolean value, int place) { return value ? 1 << place : 0; }

    /** The last `rare` choices come only once the code has been compiled. */
    static <T> T pick(T[] choices, int rare, int i, int stride) {
        return choices[i / stride % (i < USUAL ? choices.length - rare : choices.length)];
    }

    static void check(String name, IntToLongFunction body) {
        long hash = 0;
        for (int i = 0; i < 2 * USUAL; i++) {
            try {
                long value = body.applyAsLong(i);
                hash = hash * 31 + (value ^ value >>> 32);
            } catch (RuntimeException e) {
                hash = hash * 31 + e.getClass().getName().hashCode();
            }
        }
        System.out.println(name + " " + hash);
    }

    static void numbers() {
        check("int bits", i -> {
            int x = (int) integer(i);
            return Integer.bitCount(x) + 64 * Integer.numberOfLeadingZeros(x) + 4096 * Integer.numberOfTrailingZeros(x)
                + 3L * Integer.reverseBytes(x);
        });
        check("long bits", i -> {
            long x = integer(i);
            return Long.bitCount(x) + 128 * Long.numberOfLeadingZeros(x) + 16384 * Long.numberOfTrailingZeros(x)
                + 3 * Long.reverseBytes(x) + Math.multiplyHigh(x, integer(i / 14));
        });
        check("extremes", i -> {
            long x = integer(i), y = integer(i / 14);
            return Math.min(x, y) + 3 * Math.max(x, y) + 5 * Math.abs(x) + 7L * Math.min((int) x, (int) y)
                + 11L * Math.max((int) x, 0) + 13L * Math.abs((int) x);
        });
        check("real extremes", i -> {
            double x = real(i), y = real(i / 14);
            return bits(Math.min(x, y)) + 3 * bits(Math.max(x, y)) + 5 * bits(Math.abs(x))
                + 7 * bits(Math.min((float) x, (float) y)) + 11 * bits(Math.abs((float) x));
        });
        check("rounding", i -> bits(Math.floor(real(i))) + 3 * bits(Math.ceil(real(i))) + 5 * bits(Math.rint(real(i)))
            + 7 * bits(Math.sqrt(real(i))) + 11 * bits(StrictMath.sqrt(real(i))));
        // The last bits of these are the platform's own, so they are rounded off.
        check("transcendental", i -> {
            double x = real(i), y = real(i / 14);
            return bits((float) Math.sin(x)) + 3 * bits((float) Math.cos(x)) + 5 * bits((float) Math.tan(x))
                + 7 * bits((float) Math.exp(x)) + 11 * bits((float) Math.log(x)) + 13 * bits((float) Math.log10(x))
                + 17 * bits((float) Math.pow(x, y)) + 19 * bits((float) Math.pow(i % 3 - 1, y));
        });
        check("fma", i -> i % 8 != 0 ? 0 : bits(Math.fma(0.1, i, -i / 10.0)) + bits(Math.fma(0.1f, i, -i / 10f)));
        check("raw bits", i -> Float.floatToRawIntBits(-(float) integer(i)) + bits(Float.intBitsToFloat((int) integer(i)))
            + Double.doubleToRawLongBits(integer(i)) + bits(Double.longBitsToDouble(integer(i))));
        check("boxes", i -> {
            long x = integer(i);
            Object[] boxes = {(int) x, x, (short) x, (char) x};
            boolean small = x >= -128 && x <= 127;
            return Arrays.hashCode(boxes) + bit(small && boxes[0] == (Object) (int) x, 0) + bit(small && boxes[1] == (Object) x, 1)
                + bit(small && boxes[2] == (Object) (short) x, 2) + bit(small && x >= 0 && boxes[3] == (Object) (char) x, 3);
        });
    }

    static void objects() {
        check("classes", i -> {
            Class<?> type = pick(CLASSES, 3, i, 8);
            return bit(type.isInstance(pick(OBJECTS, 0, i, 1)), 0) | bit(type.isArray(), 1) | bit(type.isPrimitive(), 2)
                | bit(type.isInterface(), 3) | bit(pick(OBJECTS, 1, i, 1).getClass() == type, 4);
        });
        check("subtypes", i -> {
            Class<?> type = pick(CLASSES, 3, i, 1);
            return bit(pick(CLASSES, 3, i, 11).isAssignableFrom(type), 0) | bit(Object.class.isAssignableFrom(type), 1)
                | bit(Comparable.class.isAssignableFrom(type), 2) | bit(Object[].class.isAssignableFrom(type), 3)
                | bit(int.class.isAssignableFrom(type), 4) | bit(type.isAssignableFrom(String.class), 5) | type.getModifiers() << 6;
        });
        check("identity", i -> {
            Object kept = pick(OBJECTS, 1, i, 1), fresh = new Object();
            int first = fresh.hashCode();
            synchronized (fresh) {
                return bit(first == System.identityHashCode(fresh), 0) | bit(System.identityHashCode(kept) == 0, 1)
                    | bit(new WeakReference<>(kept).refersTo(OBJECTS[0]), 2) | Thread.currentThread().getName().length() << 3;
            }
        });
        Sheep[] flock = {new Dolly(), new Sheep()};
        check("clone", i -> pick(flock, 1, i, 1).copy().wool + INTEGERS.clone()[i % 14] + OBJECTS.clone().length);
        check("new array", i -> {
            int length = i < USUAL ? i % 3 : i % 5 - 1;
            Object array = Array.newInstance(pick(CLASSES, 2, i, 1), length);
            return array.getClass().getName().hashCode() + Array.getLength(Array.newInstance(String.class, length));
        });
        check("arraycopy", i -> {
            Object[] from = {"a", "b", i < USUAL ? "c" : 3, "d"}, to = i % 2 == 0 ? from : new String[4];
            int[] ints = {1, 2, 3, 4};
            System.arraycopy(ints, i % 2, i < USUAL ? ints : pick(OBJECTS, 0, i, 1), 1 - i % 2, i < USUAL ? 3 : i % 3 - 1);
            try {
                System.arraycopy(from, 0, to, 1, 3);
            } catch (ArrayStoreException e) {
                ints[0] = -1;
            }
            return Arrays.hashCode(to) + ints[0] + 10 * ints[2];
        });
        check("checkIndex", i -> Objects.checkIndex(i < USUAL ? i : (int) integer(i), i < USUAL ? USUAL : (int) integer(i / 14)));
        check("long checkIndex", i -> Objects.checkIndex(i < USUAL ? i : integer(i), i < USUAL ? USUAL : integer(i / 14)));
        check("strings", i -> {
            String text = pick(STRINGS, 1, i, 1);
            StringBuilder builder = new StringBuilder("\u0100").append(text).append((char) i);
            builder.setCharAt(0, (char) (i * 7));
            return bit(text.equals(pick(STRINGS, 0, i, 8)), 0) + 2 * builder.charAt(1) + builder.toString().hashCode();
        });
        check("searches", i -> {
            String text = pick(TEXTS, 0, i, 1), other = pick(TEXTS, 0, i, 9);
            int from = i < USUAL ? 0 : i % 23 - 2;
            return text.compareTo(other) + 1000L * text.indexOf(other, from) + 100_000L * text.indexOf(SOUGHT[i % 5], from)
                + 10_000_000L * new StringBuilder(40).append(text).append("ab").delete(1, 3).indexOf(other, from);
        });
        check("encodings", i -> {
            String text = pick(TEXTS, 0, i, 1);
            char[] chars = new char[24];
            text.getChars(0, text.length(), chars, i < USUAL ? 1 : i % 8 - 1);
            return new String(chars, 1, i % 23).hashCode() + new String(text.getBytes(UTF_8), UTF_8).hashCode()
                + Arrays.hashCode(text.getBytes(UTF_8)) + (text + "\u1234").substring(0, text.length()).hashCode();
        });
        check("caller", i -> MethodHandles.lookup().lookupClass().getName().hashCode());
    }

    static void unsafe() {
        AtomicInteger count = new AtomicInteger();
        AtomicLong wide = new AtomicLong();
        AtomicReferenceArray<Object> slots = new AtomicReferenceArray<>(2);
        check("atomics", i -> count.getAndAdd((int) integer(i)) + 3L * count.compareAndExchange(-1, i) + count.getAndSet(-(i & 1))
            + wide.getAndAdd(integer(i)) + bit(wide.compareAndSet(integer(i), i), 0) + wide.getAndSet(integer(i & 1))
            + bit(slots.compareAndSet(i & 1, null, OBJECTS[0]), 1) + bit(slots.getAndSet(i % 3 & 1, null) == null, 2));
        byte[] bytes = new byte[16];
        float[] floats = new float[1];
        check("handles", i -> {
            BYTES.setRelease(bytes, i & 15, (byte) i);
            FLOATS.setVolatile(floats, 0, (float) real(i));
            VarHandle.fullFence();
            return bytes[i & 15] + (byte) BYTES.getAndAdd(bytes, 3, (byte) 100) + bytes[3] + bits((float) FLOATS.getAcquire(floats, 0));
        });
        ByteBuffer[] buffers = {ByteBuffer.wrap(bytes), ByteBuffer.allocateDirect(16).order(ByteOrder.LITTLE_ENDIAN)};
        check("buffers", i -> {
            ByteBuffer buffer = buffers[i & 1].putLong(i % 7, integer(i / 2)).putChar(9, (char) -i);
            return buffer.getInt(3) + buffer.getShort(9) + buffer.getChar(9) + bytes[5] + bits(buffer.getDouble(i < USUAL ? 1 : i % 11));
        });
    }

    public static void main(String[] args) {
        numbers();
        objects();
        unsafe();
    }
}

// Checks every operation, comparison and conversion of every kind on all pairs of edge values.
import java.util.function.DoubleBinaryOperator;
import java.util.function.IntBinaryOperator;
import java.util.function.LongBinaryOperator;

public class ArithmeticEdges {
    static final int MIN = Integer.MIN_VALUE, MAX = Integer.MAX_VALUE, ROUNDS = 8;
    static final long LMIN = Long.MIN_VALUE, LMAX = Long.MAX_VALUE;
    static final long[] INTEGERS = {0, 1, -1, 2, -2, 3, 7, -7, 31, 32, 33, 63, 64, 127, 128, -129, 255, 32768,
        65535, 65536, (1 << 24) + 1, MAX - 1, MAX, MIN, MIN + 1, 1L << 32, (1L << 53) + 1, (1L << 60) + (1L << 36) + 1,
        LMAX, LMIN, LMIN + 1};
    static final double[] REALS = {0, -0.0, 1, -1, 0.5, -0.5, 1.5, 2.5, -2.5, 0.1, 0x1p31, 0x1p31 - 1, -0x1p31,
        -0x1p31 - 1, 0x1p63, -0x1p63, 0x1p52 + 1, Float.MAX_VALUE, Float.MIN_VALUE, Double.MAX_VALUE,
        Double.MIN_VALUE, 1 / 0.0, -1 / 0.0, Double.NaN};

    interface FloatOperator { float apply(float a, float b); }

    static void ints(String name, IntBinaryOperator operator) {
        integers("int " + name, (a, b) -> operator.applyAsInt((int) a, (int) b));
    }

    static void longs(String name, LongBinaryOperator operator) { integers("long " + name, operator); }

    static void integers(String name, LongBinaryOperator operator) {
        long hash = 0;
        for (int round = 0; round < ROUNDS; round++) {
            for (long a : INTEGERS) {
                for (long b : INTEGERS) {
                    try {
                        hash = mix(hash, operator.applyAsLong(a, b));
                    } catch (ArithmeticException e) {
                        hash = mix(hash, 42);
                    }
                }
            }
        }
        System.out.println(name + " " + hash);
    }

    static void floats(String name, FloatOperator operator) {
        reals("float " + name, (a, b) -> operator.apply((float) a, (float) b));
    }

    static void doubles(String name, DoubleBinaryOperator operator) { reals("double " + name, operator); }

    static void reals(String name, DoubleBinaryOperator operator) {
        long hash = 0;
        for (int round = 0; round < ROUNDS; round++) {
            for (double a : REALS) {
                for (double b : REALS) hash = mix(hash, bits(operator.applyAsDouble(a, b)));
            }
        }
        System.out.println(name + " " + hash);
    }

    static long mix(long hash, long value) { return (hash ^ value ^ value >>> 32) * 0x9e3779b97f4a7c15L + 1; }

    static long bits(double value) { return Double.doubleToLongBits(value); }

    static int bit(boolean value, int place) { return value ? 1 << place : 0; }

    // With constant arguments these fold, or take the forms that have an immediate operand.
    static int allOf(int a, int b) {
        return (a + b) + 3 * (a - b) + 5 * (a * b) + 7 * (a / b) + 11 * (a % b) + 13 * (a & b) + 17 * (a | b)
            + 19 * (a ^ b) + 23 * (a << b) + 29 * (a >> b) + 31 * (a >>> b) + 37 * -a + (byte) a + (char) a + (short) a;
    }

    static long allOf(long a, long b) {
        return (a + b) + 3 * (a - b) + 5 * (a * b) + 7 * (a / b) + 11 * (a % b) + 13 * (a & b) + 17 * (a | b)
            + 19 * (a ^ b) + 23 * (a << b) + 29 * (a >> b) + 31 * (a >>> b) + 37 * -a + (int) a + (a < b ? 1 : 0);
    }

    static long convert(double a) { return (int) a + 3 * (long) a + 5 * (int) (float) a + 7 * (long) (float) a; }

    static long convert(long a) { return bits((float) a) + 3 * bits(a) + 5 * bits((float) (int) a) + 7 * bits((int) a); }

    public static void main(String[] args) {
        ints("+", (a, b) -> a + b);
        ints("-", (a, b) -> a - b);
        ints("*", (a, b) -> a * b);
        ints("/", (a, b) -> a / b);
        ints("%", (a, b) -> a % b);
        ints("bitwise", (a, b) -> (a & b) + 3 * (a | b) + 5 * (a ^ b) + 7 * -a);
        ints("shifts", (a, b) -> (a << b) + 3 * (a >> b) + 5 * (a >>> b));
        ints("rotations", (a, b) -> (a << 7 | a >>> 25) + (b >>> 1 | b << 31) + (a << 7 | a >>> 24) + (a << b | a >>> -b));
        ints("narrowing", (a, b) -> (byte) a + 3 * (char) b + 5 * (short) (a + b) + 7 * ((byte) b & 0xff) + (char) (byte) a);
        ints("compare", (a, b) -> bit(a < b, 0) | bit(a <= b, 1) | bit(a > b, 2) | bit(a >= b, 3) | bit(a == b, 4));
        ints("ranges", (a, b) -> bit((a & 7) < 7, 0) | bit((a & 7) <= 7, 1) | bit(a >>> 30 == 3, 2)
            | bit((char) b > 65534, 3) | bit((a & -8) >= 0, 4) | bit(a + 1 > a, 5));
        ints("by small", (a, b) -> allOf(a, 1) ^ allOf(b, 2) ^ allOf(a, 3) ^ allOf(b, 7) ^ allOf(a, 10) ^ allOf(b, 32));
        ints("by large", (a, b) -> allOf(a, 641) ^ allOf(b, 1 << 30) ^ allOf(a, (1 << 30) + 1) ^ allOf(b, MAX));
        ints("by negative", (a, b) -> allOf(a, -1) ^ allOf(b, -2) ^ allOf(a, -7) ^ allOf(b, MIN));
        ints("of constants", (a, b) -> allOf(0, b) ^ allOf(MIN, b) ^ allOf(-1, a));
        ints("folded", (a, b) -> allOf(MIN, -1) ^ allOf(MAX, 33) ^ allOf(-129, 7) ^ allOf(65536, MIN));

        longs("+", (a, b) -> a + b);
        longs("-", (a, b) -> a - b);
        longs("*", (a, b) -> a * b);
        longs("/", (a, b) -> a / b);
        longs("%", (a, b) -> a % b);
        longs("bitwise", (a, b) -> (a & b) + 3 * (a | b) + 5 * (a ^ b) + 7 * -a);
        longs("shifts", (a, b) -> (a << b) + 3 * (a >> b) + 5 * (a >>> b));
        longs("rotations", (a, b) -> (a << 7 | a >>> 57) + (b >>> 1 | b << 63) + (a << 7 | a >>> 25));
        longs("compare", (a, b) -> bit(a < b, 0) | bit(a <= b, 1) | bit(a > b, 2) | bit(a >= b, 3) | bit(a == b, 4));
        longs("convert", (a, b) -> convert(a) + (int) (long) (int) b + ((int) b & 0xffffffffL));
        longs("by small", (a, b) -> allOf(a, 1L) ^ allOf(b, 2L) ^ allOf(a, 3L) ^ allOf(b, 7L) ^ allOf(a, 10L) ^ allOf(b, 64L));
        longs("by large", (a, b) -> allOf(a, 1L << 31) ^ allOf(b, 0xffffffffL) ^ allOf(a, (1L << 62) + 1) ^ allOf(b, LMAX));
        longs("by negative", (a, b) -> allOf(a, -1L) ^ allOf(b, -7L) ^ allOf(a, (long) MIN) ^ allOf(b, LMIN));
        longs("folded", (a, b) -> allOf(LMIN, -1L) ^ allOf(LMAX, 65L) ^ convert(LMAX) ^ convert((1L << 60) + (1L << 36) + 1));

        floats("+", (a, b) -> a + b);
        floats("-", (a, b) -> b - a);
        floats("*", (a, b) -> a * b);
        floats("/", (a, b) -> b / a);
        floats("%", (a, b) -> a % b);
        floats("identities", (a, b) -> b > 1 ? a + 0f : b > 0 ? a * 0f : b < -1 ? 0f - a : b < 0 ? a - a : -a);
        floats("compare", (a, b) -> bit(a < b, 0) | bit(a <= b, 1) | bit(a > b, 2) | bit(a >= b, 3) | bit(a == b, 4));
        floats("negated", (a, b) -> bit(!(a < b), 0) | bit(!(a <= b), 1) | bit(!(a > b), 2) | bit(!(a >= b), 3) | bit(a != a, 4));
        floats("branches", (a, b) -> a < b ? a + 1 : a >= b ? (a == b ? b + 2 : b) : 3);

        doubles("+", (a, b) -> a + b);
        doubles("-", (a, b) -> b - a);
        doubles("*", (a, b) -> a * b);
        doubles("/", (a, b) -> b / a);
        doubles("%", (a, b) -> a % b);
        doubles("identities", (a, b) -> b > 1 ? a + 0d : b > 0 ? a * 0d : b < -1 ? 0d - a : b < 0 ? a - a : -a);
        doubles("compare", (a, b) -> bit(a < b, 0) | bit(a <= b, 1) | bit(a > b, 2) | bit(a >= b, 3) | bit(a == b, 4));
        doubles("negated", (a, b) -> bit(!(a < b), 0) | bit(!(a <= b), 1) | bit(!(a > b), 2) | bit(!(a >= b), 3) | bit(a != a, 4));
        doubles("branches", (a, b) -> a < b ? a + 1 : a >= b ? (a == b ? b + 2 : b) : 3);
        doubles("convert", (a, b) -> Long.hashCode(convert(a)));
        doubles("folded", (a, b) -> Long.hashCode(convert(Double.NaN) + 3 * convert(0x1p63) + 5 * convert(-1e300) + convert(-2.5)));
    }
}

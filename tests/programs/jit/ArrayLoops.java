// Loops that are vectorised, unrolled or freed of their range checks, and near ones that must not be.
// Each is warmed up on long arrays, and then given every short length, overlaps and bad indices.
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Random;

public class ArrayLoops {
    static final int SIZE = 300;

    /** The second array of each type is sometimes the first. */
    static final class Data {
        final Random random;
        int[] a, b;
        long[] l;
        float[] f;
        double[] d, e;
        byte[] p, q;
        char[] c;
        short[] s;

        Data(int seed, boolean shared) {
            random = new Random(seed);
            a = random.ints(SIZE).toArray();
            b = shared ? a : random.ints(SIZE, -99, 99).toArray();
            l = random.longs(SIZE).toArray();
            d = random.doubles(SIZE, -9, 9).toArray();
            e = shared ? d : random.doubles(SIZE).toArray();
            random.nextBytes(p = new byte[SIZE]);
            random.nextBytes(q = shared ? p : new byte[SIZE]);
            f = new float[SIZE];
            c = new char[SIZE];
            s = new short[SIZE];
            for (int i = 0; i < SIZE; i++) {
                f[i] = random.nextFloat() - 0.5f;
                c[i] = (char) random.nextInt();
                s[i] = (short) random.nextInt();
            }
            d[5] = Double.NaN;
            d[6] = -0.0;
        }

        int digest() {
            return Arrays.deepHashCode(new Object[] {a, b, l, f, d, e, p, q, c, s});
        }
    }

    static long sum(int[] a, int from, int to) {
        long sum = 7;
        for (int i = from; i < to; i++) sum += a[i];
        return sum;
    }

    static long realSum(double[] d, int from, int to) {
        double sum = 0;
        for (int i = from; i < to; i++) sum += d[i];
        return Double.doubleToLongBits(sum);
    }

    static long prefixSums(int[] a, int[] b, int from, int to) {
        int sum = 1;
        for (int i = from; i < to; i++) b[i] = sum += a[i];
        return sum;
    }

    static long dot(int[] a, long[] l, int from, int to, int k) {
        long sum = k;
        for (int i = from; i <= to - 1; i++) sum -= a[i] * l[i] + i;
        return sum;
    }

    static long hash(byte[] p, int from, int to, int k) {
        int hash = k;
        for (int i = from; i < to; i++) hash = 31 * hash + (p[i] & 0xff);
        return hash;
    }

    static long longHash(char[] c, int from, int to, int k) {
        long hash = k;
        for (int i = from; i < to; i++) hash = c[i] + hash * -1_000_003;
        return hash;
    }

    static long least(short[] s, int from, int to) {
        int least = -20_000;
        for (int i = from; i < to; i++) least = Math.min(s[i], least);
        return least;
    }

    static long greatest(long[] l, int from, int to) {
        long greatest = Long.MIN_VALUE;
        for (int i = from; i < to; i++) greatest = Math.max(greatest, l[i]);
        return greatest;
    }

    static long count(int[] b, int from, int to, int k) {
        int count = 0;
        for (int i = from; i < to; i++) if (b[i] >= k - 50 && b[i] < 50) count++;
        return count;
    }

    static long bits(int[] a, int[] b, int from, int to) {
        int bits = 0x55;
        for (int i = from; i < to; i++) bits ^= a[i] >>> 3 | -b[i] << 5 & a[i] >> 9;
        return bits;
    }

    static long shifted(int[] a, int[] b, int from, int to, int k) {
        for (int i = from; i < to; i++) a[i] = b[i + k] * 3 + i;
        return 0;
    }

    static long storeThenLoad(int[] a, int[] b, long[] l, int from, int to, int k) {
        for (int i = from; i < to; i++) {
            a[i] = (int) (l[i] >>> 7);
            l[i] += b[i + k];
        }
        return 0;
    }

    static long chained(int[] a, int from, int to) {
        for (int i = from + 1; i < to; i++) a[i] += a[i - 1];
        return 0;
    }

    static long axpy(double[] d, double[] e, int from, int to, int k) {
        for (int i = from; i < to; i++) d[i] += k * Math.sqrt(Math.abs(e[i + k])) / -e[i];
        return 0;
    }

    static long floats(float[] f, short[] s, int from, int to) {
        for (int i = from; i < to; i++) f[i] = Math.abs(f[i]) * s[i] - 0.25f / -f[i];
        return 0;
    }

    static long widened(float[] f, double[] d, int from, int to) {
        for (int i = from; i < to; i++) f[i] = (float) (f[i] * d[i] + i);
        return 0;
    }

    static long bytes(byte[] p, byte[] q, int from, int to, int k) {
        for (int i = from; i < to; i++) p[i] = (byte) (p[i] - q[i + k] ^ k);
        return 0;
    }

    static long chars(char[] c, short[] s, int from, int to, int k) {
        for (int i = from; i < to; i++) c[i] += s[i] | k;
        return 0;
    }

    static long packed(byte[] p, char[] c, int[] a, int from, int to) {
        for (int i = from; i < to; i++) {
            p[i] = (byte) (a[i] >> 4);
            c[i] = (char) ((byte) a[i] + (short) a[i] * (char) c[i]);
        }
        return 0;
    }

    static long strided(int[] a, int from, int to, int k) {
        long sum = 0;
        for (int i = from; i < to - 2; i += 3) sum = sum * 9 + a[i + 2];
        for (int i = to - 1; i >= from; i -= 2) sum = sum * 17 ^ a[i];
        for (int i = from; i < to; i += Math.abs(k) + 1) sum = sum * 7 + a[i >> 1];
        return sum;
    }

    static long scaled(int[] a, int from, int to, int k) {
        long sum = 0;
        for (int i = from / 2; i < to / 2; i++) sum = sum * 5 + a[2 * i + 1] - a[SIZE - 1 - i];
        for (int i = 0; i < to / 40; i++) sum += a[i * k + 150];
        return sum;
    }

    static long untilEqual(int[] a, int from, int to) {
        long sum = 0;
        for (int i = from; i != to; i++) sum = sum * 3 + a[i];
        return sum;
    }

    static long nearOverflow(int from, int to, int k) {
        long x = 1;
        long y = k;
        for (int i = Integer.MAX_VALUE - to; i < Integer.MAX_VALUE - from; i++) {
            long swapped = x + i;
            x = y;
            y = swapped;
        }
        for (int i = Integer.MIN_VALUE + from; i < Integer.MIN_VALUE + to; i++) x = x * 3 + i;
        for (int i = Integer.MAX_VALUE - from; i > Integer.MAX_VALUE - to; i--) y = y * 3 + i;
        return x ^ y;
    }

    interface Loop {
        long run(Data x, int from, int to, int k);
    }

    public static void main(String[] args) {
        Map<String, Loop> loops = new LinkedHashMap<>();
        loops.put("sum", (x, from, to, k) -> sum(x.a, from, to));
        loops.put("realSum", (x, from, to, k) -> realSum(x.e, from, to));
        loops.put("prefixSums", (x, from, to, k) -> prefixSums(x.a, x.b, from, to));
        loops.put("dot", (x, from, to, k) -> dot(x.a, x.l, from, to, k));
        loops.put("hash", (x, from, to, k) -> hash(x.p, from, to, k));
        loops.put("longHash", (x, from, to, k) -> longHash(x.c, from, to, k));
        loops.put("least", (x, from, to, k) -> least(x.s, from, to));
        loops.put("greatest", (x, from, to, k) -> greatest(x.l, from, to));
        loops.put("count", (x, from, to, k) -> count(x.b, from, to, k));
        loops.put("bits", (x, from, to, k) -> bits(x.a, x.b, from, to));
        loops.put("shifted", (x, from, to, k) -> shifted(x.a, x.b, from, to, k));
        loops.put("storeThenLoad", (x, from, to, k) -> storeThenLoad(x.a, x.b, x.l, from, to, k));
        loops.put("chained", (x, from, to, k) -> chained(x.a, from, to));
        loops.put("axpy", (x, from, to, k) -> axpy(x.d, x.e, from, to, k));
        loops.put("floats", (x, from, to, k) -> floats(x.f, x.s, from, to));
        loops.put("widened", (x, from, to, k) -> widened(x.f, x.d, from, to));
        loops.put("bytes", (x, from, to, k) -> bytes(x.p, x.q, from, to, k));
        loops.put("chars", (x, from, to, k) -> chars(x.c, x.s, from, to, k));
        loops.put("packed", (x, from, to, k) -> packed(x.p, x.c, x.a, from, to));
        loops.put("strided", (x, from, to, k) -> strided(x.a, from, to, k));
        loops.put("scaled", (x, from, to, k) -> scaled(x.a, from, to, k % 20));
        loops.put("untilEqual", (x, from, to, k) -> untilEqual(x.a, from, to));
        loops.put("nearOverflow", (x, from, to, k) -> nearOverflow(from, to, k));
        loops.forEach((name, loop) -> System.out.println(name + " " + exercise(loop)));
    }

    static long exercise(Loop loop) {
        Data warm = new Data(0, false);
        for (int round = 0; round < 150; round++) {
            loop.run(warm, 40, 260, 1);
        }
        long digest = 0;
        for (int k = -34; k <= 34; k++) {
            Data data = new Data(k, k % 5 != 0);
            digest = digest * 31 + loop.run(data, 35, 35 + 34 + k, k);
            digest = digest * 31 + loop.run(data, 37, 250 - k % 7, k) + data.digest();
        }
        for (int[] range : new int[][] {{0, 0}, {0, SIZE}, {9, 3}, {100, SIZE + 1}, {-1, 90}}) {
            Data data = new Data(1, true);
            try {
                digest += loop.run(data, range[0], range[1], 0);
            } catch (ArrayIndexOutOfBoundsException e) {
                digest++;
            }
            digest = digest * 31 + data.digest();
        }
        return digest;
    }
}

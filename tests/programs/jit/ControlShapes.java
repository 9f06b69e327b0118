// Checks switches of every layout, each form of dup, calls with many arguments, and loops that OSR makes irreducible.
public class ControlShapes {
    static final int MIN = Integer.MIN_VALUE, MAX = Integer.MAX_VALUE;

    static int dense(int key) {
        int result = 0;
        switch (key) {
            case -2: result += 1;
            case -1: result += 2; break;
            case 0: return 30;
            case 1: case 4: result = 40; break;
            default: result = 50;
            case 3: result += 6; break;
            case 6: result = 70;
        }
        return result;
    }

    static int sparse(int key) {
        return switch (key) {
            case MIN -> 1; case -1000 -> 2; case -1 -> 3; case 0 -> 4; case 1 -> 5; case 2 -> 6; case 3 -> 7;
            case 5 -> 8; case 1000 -> 9; case 65536 -> 10; case MAX -> 11; default -> 12;
        };
    }

    static int atTheEnds(int key) {
        int low = switch (key) { case MIN -> 1; case MIN + 1 -> 2; case MIN + 2 -> 3; case MIN + 3 -> 4; case MIN + 4 -> 5; default -> 6; };
        int high = switch (key) { case MAX -> 1; case MAX - 1 -> 2; case MAX - 2 -> 3; case MAX - 3 -> 4; case MAX - 4 -> 5; default -> 6; };
        return low * 7 + high;
    }

    /** At first only some cases are taken, so that the others are pruned. */
    static long switches(int reach) {
        long hash = 0;
        for (int i = 0; i < 3000; i++) {
            for (int centre : new int[] {0, 1000, -1000, 65536, MAX}) {
                int key = (reach > 5 ? centre : 0) + i % (2 * reach) - reach + 1;
                hash = hash * 31 + dense(key) + 100 * sparse(key) + 10_000 * atTheEnds(reach > 5 ? key : MAX - i % 5);
            }
        }
        return hash;
    }

    int small;
    long wide;
    static long shared;

    long dups(int[] ints, long[] longs, byte[] bytes, int i, long l) {
        int a, b;
        long c, d;
        a = b = i + 1;                               // dup
        c = d = l + 1;                               // dup2 of a long
        a += small = i * 3;                          // dup_x1
        b += ints[i & 3] = a;                        // dup_x2
        c += wide = l * 5;                           // dup2_x1
        d += longs[i & 3] = c;                       // dup2_x2
        ints[a & 3] += bytes[b & 3]++;               // dup2 of two words
        return a++ + a * (b += a) - b + longs[i++ & 3]++ * wide-- + (c ^ (c = d)) + c + shared++ + small++ + i;
    }

    static double many(int a, double b, long c, float d, Object e, byte f, int g, double h, long i, float j,
                       String k, char l, boolean m, short n, double o, long p, int depth) {
        if (depth > 0) return many(g, h, i, j, k, (byte) n, a, o, p, d, (String) e, l, !m, f, b, c, depth - 1) + a;
        return a + 2 * b + 3 * c + 5 * d + 7 * e.hashCode() + 11 * f + 13 * g + 17 * h + 19 * i + 23 * j
            + 29 * k.length() + 31 * l + (m ? 37 : 0) + 41 * n + 43 * o + 47 * p;
    }

    /** From the innermost loop, control reaches each outer loop's body at two places. */
    static long irreducible(int[] data, int longRound) {
        long sum = 0;
        double real = 0.5;
        outer:
        for (int i = 0; i < 80; i++) {
            if (i % 4 != 3) {
                middle:
                for (int j = 0; j < 4; j++) {
                    if (j != 2) {
                        for (int k = 0; k < (i >= longRound ? 40_000 : 3); k++) {
                            sum += data[k & 7] + j;
                            if (k == 1 && (i + j) % 5 == 0) continue middle;
                            if (k == 2 && (i + j) % 7 == 0) continue outer;
                        }
                        data[j] += i;
                    }
                    real += data[j] * 0.25;
                }
                sum ^= data[1];
            }
            sum = sum * 3 + data[1];
        }
        return sum + (long) real;
    }

    public static void main(String[] args) {
        for (int reach : new int[] {1, 2, 8}) System.out.println("switches " + switches(reach));
        ControlShapes shapes = new ControlShapes();
        int[] ints = new int[4];
        long[] longs = new long[4];
        byte[] bytes = new byte[4];
        long hash = 0;
        double total = 0;
        for (int i = 0; i < 20_000; i++) {
            hash = hash * 31 + shapes.dups(ints, longs, bytes, i, hash);
            total += many(i, i * 0.5, -i, i * 0.25f, "e", (byte) i, 7, -1.5, 1L << 33, 2f, "kk", (char) -i, i % 3 == 0,
                          (short) (i * 9), 0.125, 5, i % 4);
        }
        System.out.println("dups " + hash);
        System.out.println("many arguments " + total);
        System.out.println("irreducible " + irreducible(new int[8], 76));
    }
}

// `bulky` has too much machine code to be inlined at first. Then its caller proves very hot.
public class VeryHot {
    static final long[] CELLS = new long[64];

    static long mix(long x) {
        CELLS[(int) x & 63] += x / (x | 1) * 0x9e3779b97f4a7c15L;
        return x * 0xbf58476d1ce4e5b9L ^ x >>> 29 ^ CELLS[(int) (x >>> 8) & 63];
    }

    static long bulky(long x) {
        return mix(mix(mix(mix(mix(mix(mix(mix(mix(mix(mix(mix(x))))))))))));
    }

    static long caller(long x) { return bulky(x) + 1; }

    public static void main(String[] args) {
        long sum = 0;
        for (int i = 0; i < 5_000; i++) {
            sum += bulky(i);
        }
        for (int i = 0; i < 500_000; i++) {
            sum += caller(i);
        }
        System.out.println(sum);
    }
}

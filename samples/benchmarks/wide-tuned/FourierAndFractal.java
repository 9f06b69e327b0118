import java.util.Random;

/** Floating point: a fast Fourier transform in place, and the Mandelbrot set. */
public class FourierAndFractal extends Benchmark {
    private static void transform(double[] re, double[] im) {
        int n = re.length;
        for (int half = n / 2; half > 0; half /= 2) {
            for (int k = 0; k < half; k++) {
                double cos = StrictMath.cos(Math.PI * k / half);
                double sin = -Math.sqrt(1 - cos * cos);
                for (int i = k; i < n; i += 2 * half) {
                    double x = re[i] - re[i + half];
                    double y = im[i] - im[i + half];
                    re[i] += re[i + half];
                    im[i] += im[i + half];
                    re[i + half] = x * cos - y * sin;
                    im[i + half] = x * sin + y * cos;
                }
            }
        }
    }

    private static int escapeTime(double cx, double cy) {
        double x = 0;
        double y = 0;
        int steps = 0;
        while (steps < 200 && x * x + y * y < 4) {
            double next = x * x - y * y + cx;
            y = 2 * x * y + cy;
            x = next;
            steps++;
        }
        return steps;
    }

    @Override
    protected long run(int scale) {
        long checksum = 0;
        for (int round = 0; round < 40; round++) {
            double[] re = new Random(round).doubles(Integer.highestOneBit(100 * scale)).toArray();
            transform(re, new double[re.length]);
            checksum += Double.doubleToLongBits(re[1]);
        }
        for (int row = 0; row < 3 * scale; row++) {
            for (int column = 0; column < 400; column++) {
                checksum += escapeTime(column / 160.0 - 2, row / (1.5 * scale) - 1);
            }
        }
        return checksum;
    }

    public static void main(String[] args) throws Throwable {
        new FourierAndFractal().measure(args);
    }
}

// Checks Math against StrictMath where C libraries go wrong: huge angles, squares and square roots.
public class MathAccuracy {
    static boolean near(double actual, double strict) { return Math.abs(actual - strict) <= 2 * Math.ulp(strict); }

    public static void main(String[] args) {
        // Each lies very close to a multiple of a right angle.
        for (double angle : new double[] {0x1.604759040fb6fp68, 0x1.81ae0dffa3b33p959, -0x1.cb44e86bc192bp648}) {
            System.out.println(near(Math.sin(angle), StrictMath.sin(angle)) + " " + near(Math.cos(angle), StrictMath.cos(angle))
                + " " + near(Math.tan(angle), StrictMath.tan(angle)));
        }
        int inexact = 0;
        for (int i = 1; i < 20_000; i++) {
            double x = 1.0 / i;
            if (Math.pow(x, 2) != x * x || Math.pow(x, 0.5) != Math.sqrt(x)) inexact++;
        }
        System.out.println(inexact + " " + Math.pow(-0.0, 0.5) + " " + Math.pow(Double.NEGATIVE_INFINITY, 0.5));
    }
}

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;

/** BigInteger and BigDecimal: digits of pi by a spigot, a sum of fractions, and compound interest. */
public class ExactSums extends Benchmark {
    private static long piDigits(int count) {
        BigInteger q = BigInteger.ONE;
        BigInteger r = BigInteger.valueOf(180);
        BigInteger t = BigInteger.valueOf(60);
        long digits = 0;
        for (long i = 2; i < count + 2; i++) {
            BigInteger u = BigInteger.valueOf(3 * (3 * i + 1) * (3 * i + 2));
            BigInteger five = BigInteger.valueOf(5);
            BigInteger y = q.multiply(BigInteger.valueOf(27 * i - 12)).add(r.multiply(five))
                    .divide(t.multiply(five));
            r = q.multiply(BigInteger.valueOf(5 * i - 2)).add(r).subtract(y.multiply(t))
                    .multiply(u).multiply(BigInteger.TEN);
            q = q.multiply(BigInteger.valueOf(10 * i * (2 * i - 1)));
            t = t.multiply(u);
            digits = digits * 10 + y.intValue();
        }
        return digits;
    }

    @Override
    protected long run(int scale) {
        BigInteger top = BigInteger.ZERO;
        BigInteger bottom = BigInteger.ONE;
        for (int i = 1; i <= 5 * scale; i++) {
            top = top.multiply(BigInteger.valueOf(i)).add(bottom);
            bottom = bottom.multiply(BigInteger.valueOf(i));
            BigInteger common = top.gcd(bottom);
            top = top.divide(common);
            bottom = bottom.divide(common);
        }
        BigDecimal balance = new BigDecimal("1000.00");
        for (int day = 0; day < 1000 * scale; day++) {
            balance = balance.multiply(new BigDecimal("1.0001")).setScale(8, RoundingMode.HALF_EVEN);
        }
        return piDigits(15 * scale) + top.hashCode() + balance.hashCode();
    }

    public static void main(String[] args) throws Throwable {
        new ExactSums().measure(args);
    }
}

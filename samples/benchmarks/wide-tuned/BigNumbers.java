import java.math.BigInteger;
import java.util.Random;

/** BigInteger: a factorial, its decimal digits, and modular powers. */
public class BigNumbers extends Benchmark {
    @Override
    protected long run(int scale) {
        BigInteger factorial = BigInteger.ONE;
        for (int i = 2; i <= 100 * scale; i++) {
            factorial = factorial.multiply(BigInteger.valueOf(i));
        }
        long checksum = factorial.toString().hashCode();
        Random random = new Random(4);
        BigInteger modulus = new BigInteger(1024, random).setBit(0);
        for (int i = 0; i < scale / 2; i++) {
            checksum += new BigInteger(1000, random).modPow(modulus, modulus).intValue();
        }
        return checksum;
    }

    public static void main(String[] args) throws Throwable {
        new BigNumbers().measure(args);
    }
}

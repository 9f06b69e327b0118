// The library methods that compiled code leaves to routines in C++, at every short length.
import java.lang.reflect.Array;
import java.math.BigInteger;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.List;
import java.util.Random;

public class LibraryRoutines {
    static final Random random = new Random(5);

    static String text(int length, int alphabet) {
        char[] chars = new char[length];
        for (int i = 0; i < length; i++) {
            chars[i] = (char) ('a' + random.nextInt(random.nextInt(40) == 0 ? alphabet : 2));
        }
        return new String(chars);
    }

    static long strings(int round) {
        String first = text(round % 70, round % 3 == 0 ? 400 : 150);
        StringBuilder changed = new StringBuilder(first);
        if (!first.isEmpty() && round % 2 == 0) {
            changed.setCharAt(random.nextInt(first.length()), 'b');
        }
        String second = changed.toString();
        long digest = (first.equals(second) ? 1 : 0) + 2 * first.compareTo(second)
                + 1000L * first.indexOf('b', round % 9 - 1) + 99L * first.indexOf("bab", round % 5);
        for (Charset charset : List.of(StandardCharsets.UTF_8, StandardCharsets.ISO_8859_1)) {
            digest = digest * 31 + Arrays.hashCode(first.getBytes(charset))
                    + charset.encode(CharBuffer.wrap(first.toCharArray())).hashCode();
        }
        return digest + new String(first.getBytes(StandardCharsets.UTF_8), StandardCharsets.UTF_8).hashCode();
    }

    static BigInteger number(int bits) {
        return random.nextInt(4) == 0 ? BigInteger.ONE.shiftLeft(bits).subtract(BigInteger.ONE)
                : new BigInteger(bits, random);
    }

    static long numbers(int round) {
        BigInteger x = number(1 + round % 1500);
        BigInteger y = number(1 + random.nextInt(400));
        return x.multiply(y).hashCode() + x.pow(2).hashCode()
                + (round % 8 == 0 ? y.modPow(number(20), x.setBit(0)).hashCode() : 0);
    }

    static long copies(int round) {
        byte[] bytes = new byte[48];
        random.nextBytes(bytes);
        System.arraycopy(bytes, random.nextInt(8), bytes, random.nextInt(8), round % 40);
        return Arrays.hashCode(bytes);
    }

    static long reflected(int round) {
        boolean odd = round > 2900 && round % 2 == 1;
        Object ints = odd && round % 3 == 0 ? new long[4] : new int[4];
        Object objects = odd ? new Integer[4] : new Object[4];
        try {
            Array.setInt(ints, round % (odd ? 5 : 4), round);
            Array.set(objects, 1, odd && round % 7 == 0 ? "text" : (Object) round);
            return Array.getInt(ints, 2) + (Integer) Array.get(objects, 1)
                    + Array.getLength(odd && round % 11 == 0 ? "text" : ints);
        } catch (RuntimeException e) {
            return e.getClass().getName().hashCode();
        }
    }

    public static void main(String[] args) throws Exception {
        MessageDigest sha = MessageDigest.getInstance("SHA-256");
        long[] digests = new long[5];
        for (int round = 0; round < 3000; round++) {
            byte[] bytes = new byte[round % 200 + 3];
            random.nextBytes(bytes);
            sha.update(bytes, round % 3, bytes.length - 3);
            long[] results = {strings(round), numbers(round), copies(round), reflected(round),
                Arrays.hashCode(sha.digest())};
            Arrays.setAll(digests, i -> digests[i] * 31 + results[i]);
        }
        System.out.println(Arrays.toString(digests));
    }
}

// Checks vectorised loops that reach narrow elements through reflect.Array. Only there is an
// element loaded as a boolean, and not as a byte.
import java.lang.reflect.Array;
import java.util.Arrays;

public class ReflectedElementsInVectors {
    static final int LENGTH = 200;

    static int count(boolean[] flags) {
        int count = 0;
        for (int i = 0; i < flags.length; i++) count += Array.getBoolean(flags, i) ? 1 : 0;
        return count;
    }

    static void widen(boolean[] flags, int[] numbers) {
        for (int i = 0; i < flags.length; i++) numbers[i] = Array.getBoolean(flags, i) ? 7 : 3;
    }

    static void compare(short[] shorts, boolean[] flags) {
        for (int i = 0; i < flags.length; i++) Array.setBoolean(flags, i, shorts[i] > 0);
    }

    static int sum(byte[] bytes, char[] chars, short[] shorts) {
        int sum = 0;
        for (int i = 0; i < bytes.length; i++) {
            sum += Array.getByte(bytes, i) + Array.getChar(chars, i) + Array.getShort(shorts, i);
        }
        return sum;
    }

    public static void main(String[] arguments) {
        byte[] bytes = new byte[LENGTH];
        char[] chars = new char[LENGTH];
        short[] shorts = new short[LENGTH];
        for (int i = 0; i < LENGTH; i++) {
            bytes[i] = (byte) (i * 7);
            chars[i] = (char) (i * 777);
            shorts[i] = (short) (i * 25_999);
        }
        boolean[] flags = new boolean[LENGTH];
        int[] numbers = new int[LENGTH];
        long counts = 0, hashes = 0, sums = 0;
        for (int round = 0; round < 1000; round++) {
            compare(shorts, flags);
            counts += count(flags);
            widen(flags, numbers);
            hashes += Arrays.hashCode(numbers);
            sums += sum(bytes, chars, shorts);
        }
        System.out.println(counts + " " + hashes + " " + sums);
    }
}

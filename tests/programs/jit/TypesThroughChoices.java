// Checks that a reference which comes out of a conditional move or a removed array keeps its users
// below the check that gave it its type.
public class TypesThroughChoices {
    static Object sink;
    static volatile int fence;

    /** The second choice equals the first, but only it is known to be a string. */
    static int sameChoice(Object first, Object second, int which, int rounds) {
        sink = which > 0 ? first : second;
        int sum = 0;
        for (int i = 0; i < rounds; i++) {
            if (first instanceof String left && second instanceof String right) {
                sum += (which > 0 ? left : right).length();
            }
        }
        return sum;
    }

    /** Only the store check says that the value is a string, and the array is removed. */
    static int removedArray(Object value, int rounds, int from) {
        int sum = 0;
        for (int i = 0; i < rounds; i++) {
            if (i >= from) {
                String[] strings = new String[1];
                try {
                    ((Object[]) strings)[0] = value;
                } catch (ArrayStoreException e) {
                    continue;
                }
                sum += fence + strings[0].length();
            }
        }
        return sum;
    }

    public static void main(String[] args) {
        long sum = 0;
        for (int round = 0; round < 20_000; round++) {
            Object odd = round % 4 != 0 ? "word" : (Object) (0x7fff_fff0 - round);
            sum += sameChoice(odd, odd, round % 3 - 1 + round % 2, 20);
            sum += removedArray(odd, 20, 2);
        }
        System.out.println(sum);
    }
}

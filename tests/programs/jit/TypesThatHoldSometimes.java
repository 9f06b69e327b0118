// Checks that no load or check which relies on a cast runs where the cast has not, or would fail.
public class TypesThatHoldSometimes {
    static Object sink;
    static class Holder { Object held; }

    /** The second load of the element can take the first one's value, but not its place. */
    static int lengths(Object[] array, int rounds) {
        sink = array[0];
        int sum = 0;
        for (int i = 0; i < rounds; i++) {
            if (array instanceof String[]) sum += ((String[]) array)[0].length();
        }
        return sum;
    }

    /** Only the store check says that the value is a string. */
    static int storedLengths(String[] strings, Object value, int rounds, int from) {
        int sum = 0;
        for (int i = 0; i < rounds; i++) {
            if (i >= from) {
                ((Object[]) strings)[i & 1] = value;
                sum += strings[i & 1].length();
            }
        }
        return sum;
    }

    static void fill(Object array, Object value) {
        if (array instanceof Object[]) ((Object[]) array)[0] = value;
    }

    static void fillWhatIsNoArray(Holder holder, Object value, int rounds) {
        holder.held = "text";
        for (int i = 0; i < rounds; i++) fill(holder.held, value);
    }

    static void fillOften(Object array, Object value, int rounds) {
        sink = array.getClass();
        for (int i = 0; i < rounds; i++) fill(array, value);
    }

    public static void main(String[] args) {
        long sum = 0;
        String[] strings = {"abc", "de"};
        for (int round = 0; round < 20_000; round++) {
            Object odd = round < 15_000 ? "word" : (Object) (0x7fff_fff0 - round);
            sum += lengths(round % 4 == 0 ? new Object[] {odd} : strings, 20);
            sum += storedLengths(strings, odd, 20, round < 15_000 ? 2 : 20);
            fill(round % 2 == 0 ? strings : "text", "abc");
            fillWhatIsNoArray(new Holder(), "abc", 20);
            fillOften(round % 4 == 0 ? odd : strings, "abc", 20);
        }
        System.out.println(sum);
    }
}

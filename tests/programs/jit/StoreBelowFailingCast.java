// Checks that a store check stays below a cast to an array that turns out to be sure to fail.
public class StoreBelowFailingCast {
    static class Holder { Object held; }
    static class Text { String text = "abc"; }
    static volatile int fence;

    static void fill(Object array, Object value, int index, int from) {
        if (index >= from) ((Object[]) array)[0] = value;
    }

    /** What is held is seen to be a string only once the holder has been removed. */
    static int fillNone(Text[] texts, Object value, int from) {
        int sum = 0;
        for (int i = 0; i < texts.length; i++) {
            Holder holder = new Holder();
            holder.held = texts[i].text;
            sum += fence + 1;
            fill(holder.held, value, i, from);
        }
        return sum;
    }

    public static void main(String[] args) {
        Text[] texts = new Text[20];
        for (int i = 0; i < texts.length; i++) texts[i] = new Text();
        Object[][] arrays = {new String[1], new CharSequence[1]};
        long sum = 0;
        for (int round = 0; round < 20_000; round++) {
            for (int i = 0; i < 100; i++) fill(arrays[i & 1], "x", i, 3);
            if (round > 100) sum += fillNone(texts, arrays[1], texts.length);
        }
        System.out.println(sum);
    }
}

/** Compiled String.equals sees a difference at every place, in strings around a word's length. */
public class StringEquals {
    static int equalNeighbours(int length) {
        String text = "abcdefghijklmnopqrst".substring(0, length);
        int equal = 0;
        for (int place = 0; place <= length; place++) {
            char[] other = text.toCharArray();
            if (place < length) other[place] ^= 0x80;
            if (text.equals(new String(other))) equal += 1 + place;
        }
        return text.equals(text + "\0") ? -1 : equal;
    }

    public static void main(String[] args) {
        for (int length = 0; length <= 20; length++) {
            int sum = 0;
            for (int round = 0; round < 200; round++) sum += equalNeighbours(length);
            System.out.println(length + " " + sum);
        }
    }
}

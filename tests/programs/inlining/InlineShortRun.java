// Ends about when its loop becomes hot, so a background compile races the exit.
public class InlineShortRun {
    static int small(int x) {
        return x * 31 + 7;
    }

    public static void main(String[] args) {
        long total = 0;
        for (int i = 0; i < 10_000; i++) {
            total += small(i);
        }
        System.out.println(total);
    }
}

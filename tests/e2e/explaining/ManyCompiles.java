// Makes one copy of a class after another hot. With "keep" they all stay loaded, and so does their code.
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;

public class ManyCompiles {
    public static class Work implements IntUnaryOperator {
        final int[] cells = new int[8];

        @Override public int applyAsInt(int x) {
            cells[x & 7] += x / (x % 5 + 1);
            cells[x >> 3 & 7] ^= x % (x % 3 + 2);
            return cells[x >> 1 & 7] + cells[x >> 2 & 7];
        }
    }

    public static void main(String[] args) throws Exception {
        List<IntUnaryOperator> kept = new ArrayList<>();
        long sum = 0;
        for (int copy = 0; copy < 150; copy++) {
            IntUnaryOperator work = (IntUnaryOperator)
                new RenamingLoader().define("ManyCompiles$Work").getConstructor().newInstance();
            for (int i = 0; i < 3000; i++) {
                sum += work.applyAsInt(i);
            }
            if (args[0].equals("keep")) {
                kept.add(work);
            }
        }
        System.out.println(sum + " " + kept.size());
    }
}

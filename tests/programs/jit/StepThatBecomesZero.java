// Checks that a loop whose step is found to be zero only late is not taken for a counted one.
public class StepThatBecomesZero {
    static int effects;

    static int sign(int key) {
        if (key > 5) { effects++; return 1; }
        effects--;
        return 2;
    }

    static int step(int sign) {
        effects += 3;
        if (sign == 1) { effects++; return 0; }
        effects--;
        return -1;
    }

    /** One round of value numbering decides the sign, and the next the step. */
    static int sum(int[] array, int first, int key) {
        int sum = 0, rounds = 0;
        if (key > 5) {
            int step = step(sign(key));
            for (int i = first; i > 0; i += step) {
                sum += array[i] + i;
                if (++rounds > 20) break;
            }
        }
        return sum;
    }

    public static void main(String[] args) {
        int[] array = new int[50];
        long total = 0;
        for (int round = 0; round < 20_000; round++) {
            total += step(sign(round & 15)) + sum(array, round % 7, round & 15);
        }
        System.out.println(total);
    }
}

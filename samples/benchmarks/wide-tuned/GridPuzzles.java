import java.math.BigInteger;
import java.util.Arrays;
import java.util.Random;

/** Arrays: an edit distance, a knapsack and the game of life. */
public class GridPuzzles extends Benchmark {
    private static int editDistance(String a, String b) {
        int[][] cost = new int[a.length() + 1][b.length() + 1];
        for (int i = 0; i <= a.length(); i++) {
            for (int j = 0; j <= b.length(); j++) {
                if (i == 0 || j == 0) {
                    cost[i][j] = i + j;
                } else {
                    int change = a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1;
                    cost[i][j] = Math.min(cost[i - 1][j - 1] + change,
                            1 + Math.min(cost[i - 1][j], cost[i][j - 1]));
                }
            }
        }
        return cost[a.length()][b.length()];
    }

    private static long knapsack(int capacity, Random random) {
        long[] best = new long[capacity + 1];
        for (int item = 0; item < 1000; item++) {
            int weight = 1 + random.nextInt(100);
            int value = random.nextInt(1000);
            for (int room = capacity; room >= weight; room--) {
                best[room] = Math.max(best[room], best[room - weight] + value);
            }
        }
        return best[capacity];
    }

    private static byte[][] generation(byte[][] cells) {
        int size = cells.length;
        byte[][] next = new byte[size][size];
        for (int y = 0; y < size; y++) {
            for (int x = 0; x < size; x++) {
                int around = -cells[y][x];
                for (int dy = -1; dy <= 1; dy++) {
                    for (int dx = -1; dx <= 1; dx++) {
                        around += cells[(y + dy + size) % size][(x + dx + size) % size];
                    }
                }
                next[y][x] = (byte) (around == 3 || around == 2 && cells[y][x] == 1 ? 1 : 0);
            }
        }
        return next;
    }

    @Override
    protected long run(int scale) {
        Random random = new Random(11);
        long checksum = knapsack(200 * scale, random);
        for (int i = 0; i < 20; i++) {
            checksum += editDistance(new BigInteger(20 * scale, random).toString(16),
                    new BigInteger(20 * scale, random).toString(16));
        }
        byte[][] cells = new byte[10 + scale][10 + scale];
        for (byte[] row : cells) {
            for (int x = 0; x < row.length; x++) {
                row[x] = (byte) random.nextInt(2);
            }
        }
        for (int i = 0; i < 50; i++) {
            cells = generation(cells);
        }
        return checksum + Arrays.deepHashCode(cells);
    }

    public static void main(String[] args) throws Throwable {
        new GridPuzzles().measure(args);
    }
}

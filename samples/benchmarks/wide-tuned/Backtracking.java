import java.util.Arrays;
import java.util.Random;

/** Deep recursion: the queens' problem, a merge sort and a flood fill. */
public class Backtracking extends Benchmark {
    private static int queens(int row, int[] columns) {
        if (row == columns.length) {
            return 1;
        }
        int found = 0;
        next:
        for (int column = 0; column < columns.length; column++) {
            for (int above = 0; above < row; above++) {
                if (columns[above] == column || Math.abs(columns[above] - column) == row - above) {
                    continue next;
                }
            }
            columns[row] = column;
            found += queens(row + 1, columns);
        }
        return found;
    }

    private static int[] sorted(int[] values) {
        if (values.length < 2) {
            return values;
        }
        int[] left = sorted(Arrays.copyOfRange(values, 0, values.length / 2));
        int[] right = sorted(Arrays.copyOfRange(values, values.length / 2, values.length));
        for (int i = 0, j = 0; i + j < values.length; ) {
            boolean fromLeft = j == right.length || i < left.length && left[i] <= right[j];
            values[i + j] = fromLeft ? left[i++] : right[j++];
        }
        return values;
    }

    private static int fill(boolean[][] seen, int x, int y) {
        if (x < 0 || y < 0 || x >= seen.length || y >= seen[x].length || seen[x][y]) {
            return 0;
        }
        seen[x][y] = true;
        return 1 + fill(seen, x + 1, y) + fill(seen, x, y + 1) + fill(seen, x - 1, y)
                + fill(seen, x, y - 1);
    }

    @Override
    protected long run(int scale) {
        long checksum = queens(0, new int[scale < 50 ? 7 : 10]);
        checksum += Arrays.hashCode(sorted(new Random(9).ints(1500L * scale).toArray()));
        for (int i = 0; i < 5 * scale; i++) {
            checksum += fill(new boolean[50][50], i % 50, 0);
        }
        return checksum;
    }

    public static void main(String[] args) throws Throwable {
        new Backtracking().measure(args);
    }
}

import java.util.Random;
import java.util.function.Function;

/** Deep recursion: an immutable search tree, and folds over a list thousands of cells long. */
public class PersistentTrees extends Benchmark {
    record Tree(Tree left, int key, Tree right) {}

    record Cell(int head, Cell tail) {}

    private static Tree insert(Tree tree, int key) {
        if (tree == null) {
            return new Tree(null, key, null);
        }
        return key < tree.key() ? new Tree(insert(tree.left(), key), tree.key(), tree.right())
                : new Tree(tree.left(), tree.key(), insert(tree.right(), key));
    }

    private static Cell flatten(Tree tree, Cell rest) {
        return tree == null ? rest : flatten(tree.left(), new Cell(tree.key(), flatten(tree.right(), rest)));
    }

    private static Cell map(Cell list, int depth, Function<Integer, Integer> function) {
        return list == null || depth == 0 ? null
                : new Cell(function.apply(list.head()), map(list.tail(), depth - 1, function));
    }

    private static long fold(Cell list) {
        return list == null ? 0 : fold(list.tail()) * 3 + list.head();
    }

    @Override
    protected long run(int scale) {
        Random random = new Random(29);
        Tree tree = null;
        for (int i = 0; i < 600 * scale; i++) {
            tree = insert(tree, random.nextInt());
        }
        Cell list = flatten(tree, null);
        long checksum = 0;
        for (int i = 0; i < 400; i++) {
            int shift = i % 7;
            checksum += fold(map(list, 30 * scale, x -> x >> shift));
        }
        return checksum;
    }

    public static void main(String[] args) throws Throwable {
        new PersistentTrees().measure(args);
    }
}

// Checks the messages of NullPointerExceptions where the way to the null is hard to follow.
import java.util.function.*;

public class NullExplanations {
    NullExplanations next;
    long[] longs;
    int[] indices = {0};
    Object[][] table = new Object[400][];
    static Object sink;

    long mix(long a, double b, StringBuilder c, Object[] d) { return 0; }
    int index() { return 1; }

    void compound() { longs[0] += 1L << indices[0]; }
    void chained(long wide) { wide = next.longs[0] = wide * 2; }
    void wideArguments(double unused, NullExplanations other) { other.mix(1, -unused, null, null); }
    void byElement() { sink = table[indices[0]][0]; }
    void byConstants() { sink = table[300][-1]; }
    void byCall() { sink = table[index()].length; }
    void bySum(int i) { sink = table[i + 1][0]; }
    void inLoop(NullExplanations node) { while (true) node = node.next; }
    void inHandler(String text) { try { throw new Error(); } catch (Error e) { sink = text.trim(); } }
    void afterSwitch(int i, StringBuilder b) { b.append(switch (i) { case 1, 2, 3 -> 1L; case 900 -> 2L; default -> 3L; }); }
    void afterTable(int i, int[] a) { a[0] = switch (i) { case 0 -> 5; case 1 -> 6; case 2 -> 7; default -> 8; }; }
    void ofFreshArray() { sink = (new int[1][])[0].length; }
    void ofFreshObject() { new NullExplanations().next.index(); }

    static void show(Runnable action) {
        try { action.run(); } catch (NullPointerException e) { System.out.println(e.getMessage()); }
    }

    public static void main(String[] args) {
        NullExplanations n = new NullExplanations();
        show(n::compound);
        show(() -> n.chained(1));
        show(() -> n.wideArguments(1, null));
        show(n::byElement);
        show(n::byConstants);
        show(n::byCall);
        show(() -> n.bySum(1));
        show(() -> n.inLoop(n));
        show(() -> n.inHandler(null));
        show(() -> n.afterSwitch(900, null));
        show(() -> n.afterTable(1, null));
        show(n::ofFreshArray);
        show(n::ofFreshObject);
        // The frame that fails is hidden, and its caller is not to blame.
        Function<String, String> trim = String::trim;
        show(() -> trim.apply(null));
    }
}

// Warms a method up on tame input, and then breaks the assumption that the argument names.
import java.util.function.IntUnaryOperator;

public class Surprise {
    static class Base { int size() { return 1; } }
    static class Late extends Base { @Override int size() { return 2; } }
    record Pair(int first, int second) {}

    static final int[] NUMBERS = new int[7];
    static boolean loadsLate;

    static int element(int index) { return NUMBERS[index]; } // element
    static int viaPair(int index) {
        Pair pair = new Pair(index, 2);
        return element(pair.first) + pair.second; // viaPair
    }
    static int length(Object text) { return ((String) text).length(); }
    static int quotient(int divisor) { return 840 / divisor; }
    static int sign(int value) { return value >= 0 ? value : Integer.toString(value).length(); }
    static int hash(int[] array) { return array.length; }

    static int maybeLoad() throws ClassNotFoundException {
        return loadsLate ? Class.forName("Surprise$Late").getModifiers() : 0;
    }
    static int waiting(Base base) {
        try {
            return maybeLoad() + base.size();
        } catch (ClassNotFoundException e) {
            return -1;
        }
    }

    public static void main(String[] args) {
        Base base = new Base();
        IntUnaryOperator subject = switch (args[0]) {
            case "bounds" -> i -> viaPair(i < 0 ? 9 : i % 7);
            case "cast" -> i -> length(i < 0 ? new StringBuilder() : "tame");
            case "division" -> i -> quotient(i + 1);
            case "branch" -> i -> sign(i < 0 ? -42 : i);
            case "null" -> i -> hash(i < 0 ? null : NUMBERS);
            default -> i -> waiting(base);
        };
        for (int i = 0; i < 20_000; i++) {
            subject.applyAsInt(i);
        }
        loadsLate = true;
        try {
            subject.applyAsInt(-1);
        } catch (RuntimeException e) {
            System.out.println(e.getClass().getName());
        }
    }
}

// Runs a class whose names look like markup until it has been compiled and deoptimised. The class is
// then unloaded, and the program ends as its argument says.
import java.util.function.IntUnaryOperator;

public class OddNames {
    public static class Template_________ implements IntUnaryOperator {
        static int method_______(int x) { return 100 / x; }
        @Override public int applyAsInt(int x) { return method_______(x); }
    }

    static String markup(int x) { return x % 2 == 0 ? "</script><img src=x>" : "<!--😀"; }

    static void runCopy() throws Exception {
        IntUnaryOperator copy = (IntUnaryOperator) new RenamingLoader(
                "Template_________", "<img src='x\"&amp>", "method_______", "a'b\"c&d\u001be\nf g",
                "OddNames.java", "</script><b>'")
            .define("OddNames$Template_________").getConstructor().newInstance();
        for (int i = 1; i < 10_000; i++) {
            copy.applyAsInt(i);
            markup(i);
        }
        try {
            copy.applyAsInt(0);
        } catch (ArithmeticException expected) {
            System.out.println("ran");
        }
    }

    public static void main(String[] args) throws Exception {
        runCopy();
        System.gc();
        switch (args[0]) {
            case "exit" -> System.exit(3);
            case "throw" -> throw new IllegalStateException();
            case "wait" -> Thread.sleep(60_000);
            default -> {}
        }
    }
}

package tools;

/** Feels out the heap or the stack. */
public class Limits {
    static int depth;

    static void descend() {
        depth++;
        descend();
    }

    /** Allocates 128 MiB, of which the latest 8 MiB are live. */
    static void churn() {
        byte[][] recent = new byte[8 << 10][];
        for (int i = 0; i < 128 << 10; i++) {
            recent[i % recent.length] = new byte[1 << 10];
        }
    }

    public static void main(String[] args) {
        switch (args[0]) {
            case "heap" -> System.out.println(Runtime.getRuntime().maxMemory());
            case "churn" -> churn();
            default -> {
                try {
                    descend();
                } catch (StackOverflowError e) {
                    System.out.println(depth);
                }
            }
        }
    }
}

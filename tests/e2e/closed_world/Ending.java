/** Finds a class, and then ends in the way that it is told to. */
public class Ending {
    public static void main(String[] args) throws Exception {
        Class.forName(args[0]);
        switch (args[1]) {
            case "exit" -> System.exit(3);
            case "throw" -> throw new IllegalStateException();
            case "signal" -> {
                new ProcessBuilder("sh", "-c", "kill -TERM $PPID").start();
                Thread.sleep(60_000);
            }
            default -> { }
        }
    }
}

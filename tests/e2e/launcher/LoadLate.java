package tools;

/** Loads a class between two lines of output. */
public class LoadLate {
    static class Late {}

    public static void main(String[] args) throws ClassNotFoundException {
        System.out.println("before");
        Class.forName("tools.LoadLate$Late");
        System.out.println("after");
    }
}

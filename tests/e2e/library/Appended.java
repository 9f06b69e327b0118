package extra;

// Says how it was loaded.
public class Appended {
    static class Second {}

    public static void main(String[] args) {
        Class<?> second = Second.class;
        System.out.println(second.getClassLoader() + " " + second.getPackage() + " "
            + (second.getModule().isNamed() ? "named" : "unnamed") + ", resource "
            + (second.getResource("Appended.class") != null));
    }
}

// Checks that a class whose initialiser overflowed the stack can be used again as the stack unwinds,
// and that the errors which report a failure to load or to initialise still work afterwards.
public class InitialiserAtEndOfStack {
    static class Bottomless {
        static int value = descend();

        static int descend() {
            return descend() + 1;
        }
    }

    static class Throwing {
        static int value = Integer.parseInt("none");
    }

    static boolean reported;

    static void overflow() {
        try {
            overflow();
        } catch (StackOverflowError e) {
            if (!reported) use();
        }
    }

    static void use() {
        try {
            Bottomless.value++;
        } catch (NoClassDefFoundError e) {
            reported = true;
        }
    }

    public static void main(String[] args) throws Exception {
        try {
            use();
        } catch (StackOverflowError e) {
            System.out.println("overflowed");
        }
        overflow();
        System.out.println("reported: " + reported);
        try {
            Bottomless.value++;
        } catch (NoClassDefFoundError e) {
            System.out.println(e.getMessage());
        }
        try {
            Throwing.value++;
        } catch (ExceptionInInitializerError e) {
            System.out.println(e.getCause());
        }
    }
}

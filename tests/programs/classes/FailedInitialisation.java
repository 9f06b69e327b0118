// Checks what the first and later users of a class see when its initialiser fails, also while they wait for it.
import java.util.concurrent.CountDownLatch;

public class FailedInitialisation {
    static int fail(RuntimeException e) { throw e; }

    static class Plain { static int value = fail(new IllegalStateException("first")); }
    static class Child extends Plain { static int own = 1; }
    interface Needed { int VALUE = fail(new ArithmeticException()); default void method() {} }
    interface Spared { int VALUE = fail(new ArithmeticException()); }
    static class NeedsIt implements Needed {}
    static class SparesIt implements Spared {}
    static class Erring { static { if (true) throw new AssertionError("not wrapped"); } }

    static class Constants {
        static final String SEEN = read();
        static final boolean Z = true;
        static final byte B = -2;
        static final char C = 'c';
        static final long J = 1L << 40;
        static final float F = 1.5f;
        static final double D = -0.0;
        static final String S = "text";

        // Reflection reads the fields themselves, which no code has assigned.
        static String read() {
            StringBuilder text = new StringBuilder();
            try {
                for (String name : "Z B C J F D S".split(" ")) text.append(Constants.class.getDeclaredField(name).get(null)).append(' ');
            } catch (ReflectiveOperationException e) { throw new AssertionError(e); }
            return text.toString().trim();
        }
    }

    static final CountDownLatch ENTERED = new CountDownLatch(1);
    static class Awaited {
        static int value;
        static {
            ENTERED.countDown();
            try { Thread.sleep(100); } catch (InterruptedException e) { throw new AssertionError(e); }
            System.gc(); // The waiting thread must not hold this up.
            fail(new UnsupportedOperationException("late"));
        }
    }

    static void show(String title, Runnable use) {
        try {
            use.run();
            System.out.println(title + ": fine");
        } catch (Error e) {
            Throwable cause = e.getCause();
            System.out.println(title + ": " + e + (cause == null ? "" : ", from " + cause + " at " + cause.getStackTrace()[0].getMethodName()));
        }
    }

    public static void main(String[] args) throws Exception {
        for (int round = 0; round < 2; round++) {
            show("plain", () -> Plain.value++);
            show("child", () -> Child.own++);
            show("interface with a default method", () -> new NeedsIt());
            show("interface without one", () -> new SparesIt());
            show("error", () -> new Erring());
        }
        System.out.println(Constants.SEEN);

        Thread first = new Thread(() -> { try { Awaited.value++; } catch (ExceptionInInitializerError expected) {} }, "first user");
        first.start();
        ENTERED.await();
        try { Awaited.value++; } catch (NoClassDefFoundError e) { System.out.println("waiter: " + e); }
        first.join();
        show("after the waiter", () -> Awaited.value++);
    }
}

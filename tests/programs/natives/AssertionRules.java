// Checks that the most specific of -ea and -da wins, also once a loader keeps its own copy of the rules.
// options: -da -ea:... -da:AssertionRules$Off -da:java.util... -ea:java.util.concurrent... -ea:java.util.concurrent.locks.Lock -da:java.util.concurrent.locks.Lock -esa
public class AssertionRules {
    static class On {}
    static class Off {}

    static void show() {
        for (Class<?> type : new Class<?>[] {On.class, Off.class, String.class, java.util.zip.CRC32.class, java.sql.Date.class,
                java.util.concurrent.atomic.AtomicLong.class, java.util.concurrent.locks.Lock.class}) {
            System.out.println(type.getName() + " " + type.desiredAssertionStatus());
        }
    }

    public static void main(String[] args) {
        show();
        ClassLoader.getSystemClassLoader().setClassAssertionStatus("Unrelated", true);
        show();
    }
}

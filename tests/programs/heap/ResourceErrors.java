// Checks that errors thrown with a full stack or heap are whole: message, trace, cause and identity.
// options: -Xmx16m
public class ResourceErrors {
    static Object hoard;
    static volatile boolean go;

    static int recurse(int n) { return recurse(n + 1) + 1; }
    static void fill() { while (true) hoard = new Object[] {hoard, new long[100]}; }

    static Throwable thrownBy(Runnable action) {
        try { action.run(); } catch (VirtualMachineError e) { hoard = null; return e; }
        throw new AssertionError();
    }

    public static void main(String[] args) throws Exception {
        Throwable first = thrownBy(() -> recurse(0)), second = thrownBy(() -> recurse(0));
        StackTraceElement[] trace = first.getStackTrace();
        System.out.println(first + " " + trace.length + " " + trace[0].getMethodName() + " " + first.getCause() + " " + (first == second));

        Throwable full = thrownBy(ResourceErrors::fill);
        System.out.println(full + " " + full.getStackTrace()[0].getMethodName() + " " + full.getCause());
        System.out.println(thrownBy(() -> hoard = new int[Integer.MAX_VALUE]));

        int[] caught = new int[4];
        Thread[] threads = new Thread[caught.length];
        for (int i = 0; i < threads.length; i++) {
            int id = i;
            threads[i] = new Thread(() -> {
                while (!go) Thread.yield();
                for (int round = 0; round < 3; round++) {
                    try { for (Object own = null; ; ) own = new Object[] {own, new long[100]}; }
                    catch (OutOfMemoryError e) { caught[id]++; }
                }
            });
        }
        for (Thread each : threads) each.start();
        go = true;
        for (Thread each : threads) each.join();
        System.out.println("caught " + java.util.Arrays.toString(caught) + ", room " + new byte[6 << 20].length);
    }
}

// Checks that the VM outlives main, runs hooks on System.exit from another thread, skips finally and keeps the code.
// exit: 42
public class ExitWithHooks {
    static volatile long spins;

    static void join(Thread t) {
        try { t.join(); } catch (InterruptedException e) { throw new AssertionError(e); }
    }

    public static void main(String[] args) {
        Runtime runtime = Runtime.getRuntime();
        Thread main = Thread.currentThread();
        Thread removed = new Thread(() -> System.out.println("removed hook ran"));
        runtime.addShutdownHook(removed);
        System.out.println("removed " + runtime.removeShutdownHook(removed));
        runtime.addShutdownHook(new Thread(() -> { throw new IllegalStateException("a failing hook stops nothing"); }));
        runtime.addShutdownHook(new Thread(() -> {
            System.gc();
            try { runtime.addShutdownHook(new Thread()); } catch (IllegalStateException e) { System.out.println(e); }
            long before = spins;
            while (spins == before) Thread.yield();
            System.out.println("daemon still runs during hooks");
        }));
        Thread daemon = new Thread(() -> { while (true) spins++; });
        daemon.setDaemon(true);
        daemon.start();
        new Thread(() -> {
            join(main);
            System.out.println("main is " + main.getState());
            try { System.exit(256 + 42); } finally { System.out.println("finally ran"); }
        }).start();
        main.setUncaughtExceptionHandler((t, e) -> System.out.println("uncaught in " + t.getName() + ": " + e));
        throw new UnsupportedOperationException("from main");
    }
}

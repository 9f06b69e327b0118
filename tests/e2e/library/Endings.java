// Does one thing to its own process, which its argument names. A shutdown hook is always in place.
import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.ManagementFactory;
import java.nio.file.*;
import java.util.concurrent.*;
import sun.misc.Signal;

public class Endings {
    static native long neverWritten(String[] names);

    static void startDaemon(String name, Runnable body) {
        Thread thread = new Thread(body, name);
        thread.setDaemon(true);
        thread.start();
    }

    static void lockBoth(Object outer, Object inner, Phaser both) {
        synchronized (outer) {
            both.arriveAndAwaitAdvance();
            synchronized (inner) {}
        }
    }

    @SuppressWarnings("removal")
    public static void main(String[] args) throws Exception {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("hook")));
        Thread main = Thread.currentThread();
        switch (args[0]) {
            case "return" -> new Thread(() -> {
                while (main.isAlive()) Thread.yield();
                System.out.println("worker");
            }).start();
            case "throw" -> throw new IllegalStateException("uncaught");
            case "exit" -> System.exit(7);
            case "halt" -> Runtime.getRuntime().halt(9);
            case "terminate" -> {
                Signal.raise(new Signal("TERM"));
                Thread.sleep(60_000);
            }
            case "handle" -> {
                Semaphore handled = new Semaphore(0);
                Signal.handle(new Signal("USR1"), signal -> handled.release());
                Signal.raise(new Signal("USR1"));
                Signal.raise(new Signal("USR1"));
                handled.acquire(2);
                System.out.println("handled");
            }
            case "maps" -> System.out.print(Files.readString(Path.of("/proc/self/maps")));
            case "native" -> neverWritten(args);
            case "heap dump" -> ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class)
                .dumpHeap("never.hprof", true);
            case "deadlock" -> {
                Phaser both = new Phaser(2);
                startDaemon("first", () -> lockBoth("a", "b", both));
                startDaemon("second", () -> lockBoth("b", "a", both));
                while (ManagementFactory.getThreadMXBean().findDeadlockedThreads() == null) Thread.sleep(1);
                System.out.println("stuck");
                System.in.read();
            }
            case "processors" -> System.out.println(Runtime.getRuntime().availableProcessors());
            default -> throw new IllegalArgumentException(args[0]);
        }
    }
}

// Does one thing to its own process, which its argument names. A shutdown hook is always in place.
import java.nio.file.*;
import java.util.concurrent.Semaphore;
import sun.misc.Signal;

public class Endings {
    static native long neverWritten(String[] names);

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
            case "suspend" -> main.suspend();
            case "management" -> java.lang.management.ManagementFactory.getThreadMXBean();
            case "security" -> {
                System.setSecurityManager(new SecurityManager());
                System.getProperty("user.home");
            }
            default -> throw new IllegalArgumentException(args[0]);
        }
    }
}

// Thread.stop, suspend and resume reach threads that spin, sleep, wait or have yet to start.
import java.util.concurrent.CountDownLatch;

@SuppressWarnings({"deprecation", "removal"})
public class StopAndSuspend {
    static final Object LOCK = new Object();
    static volatile long ticks;

    interface Body { void run() throws InterruptedException; }

    static void spinWithoutCalls(String onlyForTheHandler) {
        try {
            synchronized (LOCK) {
                for (;;) ticks++;
            }
        } finally {
            System.out.println("finally sees " + onlyForTheHandler);
        }
    }

    static Thread start(String name, Body body) throws InterruptedException {
        CountDownLatch started = new CountDownLatch(1);
        Thread thread = new Thread(() -> {
            try {
                started.countDown();
                body.run();
            } catch (ThreadDeath | InterruptedException e) {
                System.out.println(name + ": " + e.getClass().getSimpleName() + ", locked " + Thread.holdsLock(LOCK));
            }
        });
        thread.start();
        started.await();
        return thread;
    }

    static void awaitTicks(long more) throws InterruptedException {
        for (long goal = ticks + more; ticks < goal; ) Thread.sleep(1);
    }

    static void stopOnceIn(Thread thread, Thread.State state) throws InterruptedException {
        while (thread.getState() != state) Thread.sleep(1);
        thread.stop();
        thread.join();
    }

    public static void main(String[] args) throws Exception {
        Thread spinner = start("spinning", () -> spinWithoutCalls(new String("its local")));
        awaitTicks(3_000_000);
        spinner.suspend();
        long before = ticks;
        System.gc();
        Thread.sleep(30);
        System.out.println("stands still: " + (ticks == before));
        spinner.resume();
        awaitTicks(1000);
        spinner.suspend();
        stopOnceIn(spinner, Thread.State.RUNNABLE);

        stopOnceIn(start("sleeping", () -> Thread.sleep(600_000)), Thread.State.TIMED_WAITING);
        stopOnceIn(start("waiting", () -> { synchronized (LOCK) { LOCK.wait(); } }), Thread.State.WAITING);
        start("itself", () -> Thread.currentThread().stop()).join();

        Thread unborn = new Thread(() -> System.out.println("ran after all"));
        unborn.stop();
        unborn.start();
        unborn.join();
        System.out.println("done");
    }
}

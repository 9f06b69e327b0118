// Checks the order of notifications, interrupts of each kind of wait, time-outs and thread states.
import java.util.*;
import java.util.concurrent.locks.LockSupport;

public class WaitsAndInterrupts {
    interface Action { void run() throws Exception; }
    static final Object LOCK = new Object();
    static final List<String> LOG = Collections.synchronizedList(new ArrayList<>());

    static String outcome(Action action) {
        try { action.run(); return "returned, interrupted " + Thread.interrupted(); }
        catch (Exception e) { return e + ", interrupted " + Thread.interrupted(); }
    }

    static void awaitState(Thread thread, Thread.State state) throws InterruptedException {
        while (thread.getState() != state) Thread.sleep(1);
    }

    static Thread startUntil(Thread.State state, String name, Action action) throws InterruptedException {
        Thread thread = new Thread(() -> LOG.add(name + " " + outcome(action)));
        thread.start();
        awaitState(thread, state);
        return thread;
    }

    static void waitOnLock(long millis) throws InterruptedException { synchronized (LOCK) { LOCK.wait(millis); } }
    static Thread waiter(String name) throws InterruptedException { return startUntil(Thread.State.WAITING, name, () -> waitOnLock(0)); }

    static void finish(Thread... threads) throws InterruptedException {
        for (Thread thread : threads) thread.join();
        LOG.stream().sorted().forEach(System.out::println);
        LOG.clear();
    }

    static void interrupt(String name, Thread.State state, Action action) throws InterruptedException {
        Thread thread = startUntil(state, name, action);
        thread.interrupt();
        finish(thread);
        Thread.currentThread().interrupt();
        System.out.println(name + " at once " + outcome(action));
    }

    public static void main(String[] args) throws Exception {
        for (Thread next : List.of(waiter("first"), waiter("second"), waiter("third"))) {
            synchronized (LOCK) { LOCK.notify(); System.out.println(next.getState()); }
            finish(next);
        }

        Thread gaveUp = waiter("gave up"), other = waiter("other");
        synchronized (LOCK) { gaveUp.interrupt(); awaitState(gaveUp, Thread.State.BLOCKED); LOCK.notify(); }
        finish(gaveUp, other);

        Thread notified = waiter("notified, then interrupted");
        synchronized (LOCK) { LOCK.notify(); notified.interrupt(); }
        finish(notified);

        Thread[] all = {waiter("a"), waiter("b"), waiter("c")};
        System.gc();
        synchronized (LOCK) { LOCK.notifyAll(); System.gc(); }
        finish(all);

        interrupt("sleep", Thread.State.TIMED_WAITING, () -> Thread.sleep(Long.MAX_VALUE));
        interrupt("wait", Thread.State.TIMED_WAITING, () -> waitOnLock(Long.MAX_VALUE));
        interrupt("park", Thread.State.WAITING, LockSupport::park);
        interrupt("parkNanos", Thread.State.TIMED_WAITING, () -> LockSupport.parkNanos(Long.MAX_VALUE));
        interrupt("parkUntil", Thread.State.TIMED_WAITING, () -> LockSupport.parkUntil(Long.MAX_VALUE));

        long start = System.nanoTime();
        Thread.sleep(20);
        waitOnLock(20);
        System.out.println("waited long enough " + (System.nanoTime() - start >= 40_000_000));
        LockSupport.unpark(Thread.currentThread());
        Thread.sleep(1);
        System.out.println("permit outlasts a sleep: " + outcome(LockSupport::park));
        System.out.println("past deadline: " + outcome(() -> LockSupport.parkUntil(1)));
        for (Action bad : List.<Action>of(LOCK::wait, LOCK::notify, () -> waitOnLock(-1), () -> Thread.sleep(-1))) {
            System.out.println(outcome(bad));
        }
    }
}

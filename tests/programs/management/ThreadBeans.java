// ThreadMXBean: counts, times, who waits for which lock, and deadlocks of both kinds.
import java.lang.management.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.locks.*;

public class ThreadBeans {
    static final com.sun.management.ThreadMXBean BEAN =
        (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
    static Object sink;

    static class Left {}
    static class Right {}

    interface Body {
        void run() throws Exception;
    }

    static Thread start(String name, Body body) {
        Thread thread = new Thread(() -> {
            try {
                body.run();
            } catch (Exception interrupted) {
                sink = interrupted;
            }
        }, name);
        thread.setDaemon(true);
        thread.start();
        return thread;
    }

    static void await(Thread thread, Thread.State state) {
        while (thread.getState() != state) Thread.yield();
    }

    static List<String> classesOf(LockInfo[] locks) {
        return Arrays.stream(locks).map(LockInfo::getClassName).sorted().toList();
    }

    static void show(Thread thread) {
        ThreadInfo info = BEAN.getThreadInfo(new long[] {thread.getId()}, true, true)[0];
        System.out.println(info.getThreadName() + " " + info.getThreadState() + " on "
            + (info.getLockInfo() == null ? null : info.getLockInfo().getClassName()) + " of "
            + info.getLockOwnerName() + ", holds " + classesOf(info.getLockedMonitors())
            + classesOf(info.getLockedSynchronizers()));
    }

    static List<String> names(long[] ids) {
        return ids == null ? null
            : Arrays.stream(BEAN.getThreadInfo(ids)).map(ThreadInfo::getThreadName).sorted().toList();
    }

    static void countsAndTimes() throws Exception {
        long started = BEAN.getTotalStartedThreadCount();
        Object bell = new Left();
        Thread waiter = start("waiter", () -> {
            sink = new byte[3_000_000];
            synchronized (new Right()) {
                synchronized (bell) {
                    while (true) bell.wait();
                }
            }
        });
        await(waiter, Thread.State.WAITING);
        long id = waiter.getId();
        ThreadInfo info = BEAN.getThreadInfo(id, 2);
        System.out.println("top: " + info.getStackTrace().length + " " + info.getStackTrace()[0].getMethodName()
            + " " + info.getLockInfo().getClassName() + ", waits " + info.getWaitedCount());
        System.out.println("started: " + (BEAN.getTotalStartedThreadCount() > started));
        System.out.println("counts: " + (BEAN.getDaemonThreadCount() == BEAN.getThreadCount() - 1)
            + " " + (BEAN.getPeakThreadCount() >= BEAN.getThreadCount())
            + " " + (BEAN.getAllThreadIds().length == BEAN.getThreadCount()));
        System.out.println("its bytes: " + BEAN.getThreadAllocatedBytes(id) / 1_000_000);
        System.out.println("its time: " + (BEAN.getThreadCpuTime(id) > 0));
        waiter.interrupt();
        waiter.join();
        while (BEAN.getThreadInfo(id) != null) Thread.yield();
        System.out.println("ended: " + Arrays.toString(BEAN.getThreadCpuTime(new long[] {id, id})));

        long bytes = BEAN.getCurrentThreadAllocatedBytes();
        for (int i = 0; i < 40_000; i++) sink = new byte[1000];
        System.out.println("own bytes: " + (BEAN.getCurrentThreadAllocatedBytes() - bytes) / 4_000_000);
        long user = BEAN.getCurrentThreadUserTime();
        while (BEAN.getCurrentThreadUserTime() == user) sink = new int[100];
        long time = BEAN.getCurrentThreadCpuTime();
        Thread.sleep(200);
        System.out.println("sleep is free: " + (BEAN.getCurrentThreadCpuTime() - time < 100_000_000));
    }

    public static void main(String[] args) throws Exception {
        countsAndTimes();
        System.out.println("deadlocked: " + names(BEAN.findDeadlockedThreads()));

        Object left = new Left(), right = new Right();
        Phaser both = new Phaser(2);
        Thread a = start("a", () -> { synchronized (left) { both.arriveAndAwaitAdvance(); synchronized (right) {} } });
        Thread b = start("b", () -> { synchronized (right) { both.arriveAndAwaitAdvance(); synchronized (left) {} } });
        while (BEAN.findMonitorDeadlockedThreads() == null) Thread.sleep(1);

        ReentrantLock lock = new ReentrantLock();
        Object other = new Left();
        Thread c = start("c", () -> { lock.lock(); both.arriveAndAwaitAdvance(); synchronized (other) {} });
        Thread d = start("d", () -> { synchronized (other) { both.arriveAndAwaitAdvance(); lock.lock(); } });
        Thread e = start("e", () -> { synchronized (new Right()) { Thread.sleep(600_000); } });
        while (BEAN.findDeadlockedThreads().length < 4) Thread.sleep(1);
        await(e, Thread.State.TIMED_WAITING);

        for (Thread thread : List.of(a, b, c, d, e)) show(thread);
        System.out.println("on monitors: " + names(BEAN.findMonitorDeadlockedThreads()));
        System.out.println("deadlocked: " + names(BEAN.findDeadlockedThreads()));
        System.out.println("dumped: " + (BEAN.dumpAllThreads(true, true).length == BEAN.getThreadCount()));
    }
}

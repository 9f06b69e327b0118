// ThreadMXBean names the frame that holds each monitor, and times blocking and waiting on request.
import java.lang.management.*;
import java.util.*;

public class LockingFrames {
    static final ThreadMXBean BEAN = ManagementFactory.getThreadMXBean();
    static final List<String> OUTER = new ArrayList<>();
    static final StringBuilder INNER = new StringBuilder();

    static void nested(boolean last) {
        synchronized (OUTER) {
            synchronized (INNER) {
                whole(last);
            }
        }
    }

    static synchronized void whole(boolean last) {
        if (last) report();
    }

    static void report() {
        ThreadInfo info = BEAN.getThreadInfo(new long[] {Thread.currentThread().getId()}, true, false)[0];
        Set<String> lines = new TreeSet<>();
        for (MonitorInfo monitor : info.getLockedMonitors()) {
            lines.add(monitor.getClassName() + " in " + monitor.getLockedStackFrame().getMethodName());
        }
        System.out.println(lines);
    }

    public static void main(String[] args) throws Exception {
        for (int i = 0; i <= 20_000; i++) nested(i % 10_000 == 0);

        System.out.println("unmeasured: " + BEAN.getThreadInfo(Thread.currentThread().getId()).getWaitedTime());
        BEAN.setThreadContentionMonitoringEnabled(true);
        Thread blocked = new Thread(() -> { synchronized (OUTER) { OUTER.add("entered"); } });
        synchronized (OUTER) {
            blocked.start();
            while (blocked.getState() != Thread.State.BLOCKED) Thread.sleep(1);
            Thread.sleep(30);
            ThreadInfo other = BEAN.getThreadInfo(blocked.getId());
            System.out.println("blocked " + (other.getBlockedTime() >= 20) + ", waited " + other.getWaitedTime());
            blocked.suspend();
            System.out.println("suspended " + other.isSuspended() + " " + BEAN.getThreadInfo(blocked.getId()).isSuspended());
            blocked.resume();
        }
        System.out.println("slept " + (BEAN.getThreadInfo(Thread.currentThread().getId()).getWaitedTime() >= 20));
    }
}

// Checks what one thread sees of others, and the ways of asking who is calling.
import java.lang.StackWalker.Option;
import java.util.*;
import java.util.concurrent.locks.LockSupport;

public class OtherStacks {
    static class Parker extends Thread {
        volatile boolean done;

        Parker() { super("parker"); }
        void nested(int depth) {
            if (depth > 0) nested(depth - 1);
            while (!done) LockSupport.park();
        }
        @Override public void run() { nested(2); }
    }

    @SuppressWarnings("removal")
    static class Context extends SecurityManager {
        List<Class<?>> classes() { return List.of(getClassContext()); }
    }

    public static List<Class<?>> context() { return new Context().classes(); }

    public static List<String> names(Set<Option> options) {
        return StackWalker.getInstance(options).walk(s -> s.map(f -> f.getMethodName()).toList());
    }

    static List<Integer> lines(int depth) {
        if (depth % 2 == 1) return lines(depth - 1);
        if (depth > 0) return lines(depth - 1);
        // Several batches, with a collection and a walk of its own between them.
        return StackWalker.getInstance().walk(s -> s.skip(95).map(f -> {
            System.gc();
            return names(Set.of()).isEmpty() ? 0 : f.getLineNumber();
        }).toList());
    }

    public static void main(String[] args) throws Exception {
        Parker parker = new Parker();
        System.out.println("before: " + parker.getStackTrace().length + " " + Thread.getAllStackTraces().containsKey(parker));
        parker.start();
        while (parker.getState() != Thread.State.WAITING) Thread.sleep(1);
        for (StackTraceElement e : Thread.getAllStackTraces().get(parker)) {
            System.out.println(e.getModuleName() + " " + e.getClassName() + "." + e.getMethodName() + " "
                + (e.getModuleName() == null || e.isNativeMethod() ? e.getLineNumber() : ""));
        }
        parker.done = true;
        LockSupport.unpark(parker);
        parker.join();
        System.out.println("after: " + parker.getStackTrace().length + " " + Thread.getAllStackTraces().containsKey(parker));

        System.out.println(OtherStacks.class.getMethod("context").invoke(null));
        for (Set<Option> options : List.of(Set.<Option>of(), Set.of(Option.SHOW_REFLECT_FRAMES))) {
            System.out.println(OtherStacks.class.getMethod("names", Set.class).invoke(null, options));
        }
        for (Set<Option> options : List.of(Set.<Option>of(), Set.of(Option.SHOW_HIDDEN_FRAMES))) {
            System.out.println(Optional.of(options).map(OtherStacks::names).get());
        }
        System.out.println(lines(100));
    }
}

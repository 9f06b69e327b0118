// Runs twice into whichever limit its argument names.
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.util.*;

public class Limits extends ClassLoader {
    static class Plugin {}

    static int traceLength(int depth) {
        return depth == 0 ? new Throwable().getStackTrace().length : traceLength(depth - 1);
    }

    static Object defineClasses(boolean keep) throws Exception {
        byte[] plugin = getSystemResourceAsStream("Limits$Plugin.class").readAllBytes();
        List<Class<?>> kept = new ArrayList<>();
        for (int count = 0; count < 12_000; count++) {
            kept.add(new Limits().defineClass(null, plugin, 0, plugin.length));
            if (!keep) kept.clear();
        }
        return "done";
    }

    static Object attempt(String limit, int[] nothing) throws Exception {
        switch (limit) {
            case "heap": return new long[10_000_000];
            case "direct": return ByteBuffer.allocateDirect(100_000_000);
            case "keep": return defineClasses(true);
            case "drop": return defineClasses(false);
            case "code": return ManagementFactory.getMemoryPoolMXBeans().stream()
                    .filter(pool -> pool.getName().startsWith("Code")).mapToLong(pool -> pool.getUsage().getMax()).sum();
            case "trace": return traceLength(2000);
            case "null": return nothing.length;
            default:
                System.gc();
                return "done";
        }
    }

    public static void main(String[] args) throws Exception {
        for (int round = 0; round < 2; round++) {
            try {
                System.out.println(attempt(args[0], null));
            } catch (OutOfMemoryError error) {
                System.out.println("caught " + error.getMessage());
            } catch (NullPointerException error) {
                System.out.println(error.getMessage());
            }
        }
    }
}

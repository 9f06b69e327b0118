// Checks that names too long for any class file are refused, and do not use up class metadata.
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.management.ManagementFactory;

public class OverlongNames {
    interface Search {
        Object find(String name) throws ReflectiveOperationException;
    }

    static class Loader extends ClassLoader {
        Object loaded(String name) {
            return findLoadedClass(name);
        }
    }

    static long metadataInUse() {
        return ManagementFactory.getMemoryPoolMXBeans().stream()
                .filter(pool -> pool.getName().equals("Metaspace"))
                .mapToLong(pool -> pool.getUsage().getUsed())
                .sum();
    }

    static void check(String label, Search search) {
        String name = label + "x".repeat(4 << 20);
        long before = metadataInUse();
        Object outcome;
        try {
            outcome = search.find(name);
        } catch (ReflectiveOperationException e) {
            outcome = e.getClass().getName();
        }
        System.out.println(label + ": " + outcome + ", kept: " + (metadataInUse() - before >= name.length()));
    }

    public static void main(String[] args) {
        MethodHandles.Lookup lookup = MethodHandles.lookup();
        check("forName", name -> Class.forName(name, false, null));
        check("boot", name -> Class.forName(Object.class.getModule(), name));
        check("loaded", name -> new Loader().loaded(name));
        check("method", name -> lookup.findVirtual(Object.class, name, MethodType.methodType(void.class)));
        check("field", name -> lookup.findGetter(Object.class, name, int.class));
    }
}

import static java.lang.invoke.MethodType.methodType;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.concurrent.Callable;

/** Which member a lookup resolves to and how it is called, or the VM's reason why it cannot be. */
public class HandleMembers {
    interface Named {
        default String name() { return "default"; }

        private String secret() { return "secret"; }

        String role();
    }

    abstract static class Base implements Named {
        static long shared = 7;
        final int fixed = Integer.parseInt("3");

        final String sealed() { return "final"; }

        String open() { return "base"; }

        abstract String missing();

        static String utility() { return "static"; }
    }

    static class Leaf extends Base {
        static final MethodHandles.Lookup LOOKUP = MethodHandles.lookup();

        @Override public String role() { return "leaf's role"; }

        @Override String missing() { return "found"; }

        @Override String open() { return "leaf"; }

        @Override public String toString() { return "a leaf"; }
    }

    static void show(String label, Callable<MethodHandle> find) {
        String outcome;
        try {
            MethodHandle handle = find.call();
            boolean takesReceiver = handle.type().parameterCount() == 1;
            outcome = Leaf.LOOKUP.revealDirect(handle) + " gives "
                    + (takesReceiver ? handle.invoke(new Leaf()) : handle.invoke());
        } catch (Throwable thrown) {
            outcome = thrown.getClass().getSimpleName() + " from " + thrown.getCause();
        }
        System.out.println(label + ": " + outcome);
    }

    public static void main(String[] args) throws Throwable {
        MethodHandles.Lookup lookup = Leaf.LOOKUP;
        MethodType text = methodType(String.class);
        show("override", () -> lookup.findVirtual(Base.class, "open", text));
        show("final", () -> lookup.findVirtual(Leaf.class, "sealed", text));
        show("super", () -> lookup.findSpecial(Base.class, "open", text, Leaf.class));
        show("interface", () -> lookup.findVirtual(Named.class, "role", text));
        show("private in interface", () -> lookup.findVirtual(Named.class, "secret", text));
        show("default through a class", () -> lookup.findVirtual(Base.class, "name", text));
        show("abstract through a class", () -> lookup.findVirtual(Base.class, "role", text));
        show("Object's through an interface", () -> lookup.findVirtual(Named.class, "toString", text));
        show("inherited static", () -> lookup.findStatic(Leaf.class, "utility", text));
        show("constructor", () -> lookup.findConstructor(Leaf.class, methodType(void.class)));
        show("field", () -> lookup.findGetter(Leaf.class, "fixed", int.class));
        show("static field", () -> lookup.findStaticGetter(Leaf.class, "shared", long.class));
        show("unreflected", () -> lookup.unreflect(Named.class.getMethod("name")));
        show("unreflected field", () -> lookup.unreflectGetter(Base.class.getDeclaredField("shared")));

        show("absent", () -> lookup.findVirtual(Leaf.class, "open", methodType(int.class)));
        show("absent field", () -> lookup.findGetter(Leaf.class, "fixed", long.class));
        show("not static", () -> lookup.findStatic(Leaf.class, "open", text));
        show("not virtual", () -> lookup.findVirtual(Leaf.class, "utility", text));
        show("field not static", () -> lookup.findStaticGetter(Leaf.class, "fixed", int.class));
        show("abstract super", () -> lookup.findSpecial(Base.class, "missing", text, Leaf.class));
        show("on a primitive", () -> lookup.findVirtual(int.class, "toString", text));

        MethodHandle constant = MethodHandles.constant(String.class, "constant");
        for (String name : new String[] {"invoke", "invokeExact"}) {
            show(name + " by reflection", () -> (MethodHandle) MethodHandle.class
                    .getMethod(name, Object[].class).invoke(constant, (Object) new Object[0]));
        }
        System.out.println(lookup.findVirtual(MethodHandle.class, "invokeExact", text).invoke(constant));
    }
}

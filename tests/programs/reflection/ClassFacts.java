import java.lang.invoke.MethodHandles;
import java.lang.reflect.RecordComponent;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;

/** What a Class says of itself: for every kind of class, and when its attributes mislead. */
public class ClassFacts {
    private static final class Member {}

    protected interface Face {}

    sealed interface Shape permits Dot, Gone {}

    record Dot(@Deprecated int x, List<String> tags) implements Shape {}

    static final class Gone implements Shape {}

    static final Object IN_INITIALIZER = new Object() {};

    /** Defines this program's classes afresh, except for Gone, and spoils the outer class. */
    static class Forgetful extends ClassLoader {
        Forgetful() {
            super(null);
        }

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            if (name.endsWith("Gone")) throw new ClassNotFoundException(name);
            byte[] bytes = bytesOf(name);
            if (name.equals("ClassFacts")) {
                String text = new String(bytes, StandardCharsets.ISO_8859_1);
                bytes = text.replace("$Member", "$Mumble").getBytes(StandardCharsets.ISO_8859_1);
            }
            return defineClass(name, bytes, 0, bytes.length);
        }

        void sign(Class<?> signed) {
            setSigners(signed, new String[] {"signer"});
        }
    }

    static byte[] bytesOf(String name) {
        try (var in = ClassFacts.class.getResourceAsStream(name + ".class")) {
            return in.readAllBytes();
        } catch (java.io.IOException e) {
            throw new AssertionError(e);
        }
    }

    static void show(String label, Callable<Object> question) {
        Object answer;
        try {
            answer = question.call();
        } catch (Throwable thrown) {
            answer = thrown;
        }
        if (answer instanceof Object[] array) answer = Arrays.toString(array);
        System.out.println(label + ": " + String.valueOf(answer).replaceAll("/0x\\p{XDigit}+", "/"));
    }

    public static void main(String[] args) throws Exception {
        class Local {}
        for (Class<?> c : List.of(void.class, int.class, int[][].class, Member.class, Member[].class,
                Face.class, Face[].class, Shape.class, Dot.class, Local.class,
                IN_INITIALIZER.getClass())) {
            show(c.getName(), () -> Arrays.asList(Integer.toHexString(c.getModifiers()),
                    c.getSimpleName(), c.getSuperclass(), List.of(c.getInterfaces()),
                    c.getDeclaringClass(), c.getEnclosingClass(), c.getEnclosingMethod(),
                    c.getNestHost(), c.isRecord(), c.isSealed(), c.getDeclaredConstructors().length));
        }
        show("member classes", ClassFacts.class::getDeclaredClasses);
        show("nest", Member.class::getNestMembers);
        show("nest of an array", Member[].class::getNestMembers);
        show("permitted", Shape.class::getPermittedSubclasses);
        show("domain of an array",
                () -> Member[].class.getProtectionDomain() == Member.class.getProtectionDomain());
        show("assignable from null", () -> Object.class.isAssignableFrom(null));
        show("assignable from int", () -> Object.class.isAssignableFrom(int.class));
        for (RecordComponent component : Dot.class.getRecordComponents()) {
            show(component.getName(), () -> List.of(component.getGenericType(), component.getAccessor()));
        }
        show("parameters", Dot.class.getDeclaredConstructors()[0]::getParameters);

        Forgetful loader = new Forgetful();
        Class<?> shape = loader.loadClass("ClassFacts$Shape");
        show("permitted, one missing", shape::getPermittedSubclasses);
        show("nest, two missing", shape::getNestMembers);
        Class<?> disowned = loader.loadClass("ClassFacts$Member");
        show("disowned", disowned::getDeclaringClass);
        show("disowned host", disowned::getNestHost);

        show("unsigned", shape::getSigners);
        loader.sign(shape);
        shape.getSigners()[0] = "forger";
        show("signed", shape::getSigners);

        Class<?> hidden = MethodHandles.lookup()
                .defineHiddenClass(bytesOf("ClassFacts$Member"), false).lookupClass();
        show("hidden", () -> List.of(hidden.isHidden(), hidden.getModifiers(), hidden.getNestHost()));
        show("hidden's outer", hidden::getDeclaringClass);
    }
}

// Lambdas, concatenation and record methods in each shape that the VM links by itself. None of
// this may tell whether the VM or the bootstrap method did the linking.
import java.io.*;
import java.lang.invoke.SerializedLambda;
import java.lang.reflect.*;
import java.util.*;
import java.util.concurrent.Callable;
import java.util.function.*;

public class AssembledSites {
    interface Noisy { Object MARK = say("Noisy initialised"); void run(); default void other() {} }
    interface Marker {}
    interface Source<T> { T get(); }
    interface Text { String get(); }
    interface Both extends Source<String>, Text {}
    interface Greeter {
        default String greet() { return "hello"; }
        private String secret() { return "secret"; }
        default Supplier<String> reveal() { return this::secret; }
    }
    static class Person implements Greeter, Serializable {}
    static class Lazy { static { say("Lazy initialised"); } static void touch() {} }

    record Empty() {}
    record All(boolean z, byte b, char c, short s, int i, long j, float f, double d, String t, Object o) {}
    record Pair(Object left, Object right) { public Object left() { return "accessor"; } }
    record Loud(String name) {
        public boolean equals(Object other) { say("comparing " + name); return true; }
        public int hashCode() { throw new IllegalStateException(); }
        public String toString() { return name.isEmpty() ? null : name.substring(9); }
    }

    static Object say(Object line) { System.out.println(line); return line; }
    static double half(double value) { return value / 2; }
    static long twice(long value) { return value * 2; }
    static <T> T same(T value) { return value; }

    static void fails(Callable<?> action) {
        try {
            say("returned " + action.call());
        } catch (Exception e) {
            List<String> frames = new ArrayList<>();
            for (StackTraceElement frame : e.getStackTrace()) frames.add(frame.getMethodName());
            say(e.getClass().getName() + (e.getMessage() == null ? " without a message " : " ") + frames);
        }
    }

    static void describe(Object lambda) {
        Class<?> c = lambda.getClass();
        Set<String> facts = new TreeSet<>();
        for (Member[] members : List.of(c.getDeclaredFields(), c.getDeclaredMethods(), c.getDeclaredConstructors())) {
            for (Member member : members) facts.add(member.toString().replace(c.getName(), "L"));
        }
        say(c.getName().matches("AssembledSites\\$\\$Lambda\\$\\d+/0x\\p{XDigit}{16}") + " " + c.isHidden() + " "
                + c.getModifiers() + " " + c.getNestHost() + " " + Arrays.toString(c.getInterfaces()) + " "
                + (c.getProtectionDomain() == AssembledSites.class.getProtectionDomain()) + " " + facts);
    }

    @SuppressWarnings("unchecked")
    static <T> T roundTrip(T lambda) throws Exception {
        Method replace = lambda.getClass().getDeclaredMethod("writeReplace");
        replace.setAccessible(true);
        say((SerializedLambda) replace.invoke(lambda));
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) { out.writeObject(lambda); }
        return (T) new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
    }

    static Runnable constant() { return () -> {}; }

    @SuppressWarnings({"unchecked", "rawtypes"})
    static void lambdas(long big, String word) throws Exception {
        say(constant() == constant());
        Noisy lazy = Lazy::touch;
        say("linked");
        lazy.run();
        describe(constant());
        describe((Supplier<String> & Marker) () -> word + big);
        describe((Both & Serializable) () -> word);
        say(((Source<String>) (Both) () -> word).get());

        say(((Function<Character, Double>) AssembledSites::half).apply('a'));
        say(((Function<Float, Object>) AssembledSites::half).apply(1.5f));
        say(((IntToDoubleFunction) AssembledSites::twice).applyAsDouble(-4));
        say(((IntUnaryOperator) AssembledSites::same).applyAsInt(7));
        say(((Predicate<Boolean>) AssembledSites::same).test(true));
        say(((ToLongFunction<String>) Integer::valueOf).applyAsLong("12"));
        ((LongConsumer) AssembledSites::twice).accept(big);
        say(((Function<String, StringBuilder>) StringBuilder::new).apply(word).reverse());
        say(((Function<Greeter, String>) Greeter::greet).apply(new Person()) + new Person().reveal().get());
        say(((ToIntFunction<List<?>>) List::hashCode).applyAsInt(List.of()));
        fails(() -> ((Function) (Function<String, Integer>) String::length).apply(1));
        fails(() -> ((Function<String, Integer>) String::length).apply(null));
        fails(() -> ((Function<Long, Long>) AssembledSites::twice).apply(null));

        say(roundTrip((Supplier<String> & Serializable) () -> word + big).get());
        say(roundTrip((Function<Person, String> & Serializable) Person::greet).apply(new Person()));
        say(roundTrip((ToIntFunction<List<?>> & Serializable) List::size).applyAsInt(List.of(1)));
        say(roundTrip((Supplier<List<?>> & Serializable) ArrayList::new).get());
    }

    static String escaped(String text) {
        StringBuilder out = new StringBuilder();
        text.chars().forEach(c -> out.append(c < 32 || c > 126 ? "<" + c + ">" : (char) c));
        return out.toString();
    }

    static void concatenation(String s, String none, char wide, byte b, short h, long j, float f, boolean z) {
        say(("" + s == s) + " " + (s + "" == s) + " " + ("" + z == "true"));
        say(s + none);
        say("" + none);
        say("" + b);
        say("" + f);
        say(b + ":" + h + "," + j + ", " + f + " " + (double) f + z + !z + 'c');
        say(escaped(s + wide + j + z));
        say(escaped("\u20ac" + b + "\u00e9" + s + "\0"));
        say(escaped("\1" + s + "a\2b" + h));
        say(("\u00e9" + s).equals("\u00e9".concat(s)));
        say(new Loud("") + s);
        fails(() -> s + new Loud("short"));
    }

    static All all(float f, double d, String t) { return new All(true, (byte) -1, 'c', (short) 2, 3, 1L << 40, f, d, t, null); }

    static void records() {
        say(new Empty() + " " + new Empty().hashCode() + " " + new Empty().equals(new Empty()));
        All all = all(Float.NaN, 0.0, "t");
        say(all + " " + all.hashCode() + " " + all(1, 2, null));
        say(all.equals(all) + " " + all.equals(all(Float.NaN, 0.0, "t")) + " " + all.equals(all(Float.NaN, -0.0, "t"))
                + " " + all.equals(all(0, 0.0, "t")) + " " + all.equals(null) + " " + all.equals("t"));
        say(new Pair(new Loud(""), 1));
        say(new Pair(new Loud("left"), new Loud("right")).equals(new Pair(1, 2)));
        fails(() -> new Pair(new Loud("x"), 1).hashCode());
        fails(() -> new Pair(new Loud("x"), 1).toString());
    }

    public static void main(String[] args) throws Exception {
        lambdas(1L << 33, "word");
        concatenation("text", null, '\u20ac', Byte.MIN_VALUE, (short) -300, Long.MIN_VALUE, 0.1f, true);
        records();
    }
}

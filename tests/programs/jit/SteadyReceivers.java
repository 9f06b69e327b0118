// Call sites that get one Method, Field, Constructor or handle for a long time, and then another, or
// the same one with its access taken away. Each change comes in the middle of a compiled loop.
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.invoke.VarHandle;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.function.IntUnaryOperator;

public class SteadyReceivers {
    static final int ROUNDS = 30_000;
    static Method method;
    static Field field;
    static Constructor<?> constructor;
    static MethodHandle handle;
    static VarHandle variable;
    static IntUnaryOperator operator = x -> x + 1;

    interface Change {
        void make() throws Exception;
    }

    static void choose(String name, Class<?> made) throws Exception {
        MethodHandles.Lookup lookup = MethodHandles.privateLookupIn(Secret.class, MethodHandles.lookup());
        method = Secret.class.getDeclaredMethod(name, int.class);
        field = Secret.class.getDeclaredField(name);
        constructor = made.getConstructor(int.class);
        handle = lookup.findVirtual(Secret.class, name, MethodType.methodType(int.class, int.class));
        variable = lookup.findVarHandle(Secret.class, name, int.class);
        method.setAccessible(true);
        field.setAccessible(true);
    }

    static long invoke(Secret secret, int x) throws Exception {
        return (Integer) method.invoke(secret, x);
    }

    static long access(Secret secret, int x) throws Exception {
        field.setInt(secret, field.getInt(secret) + x);
        return (Integer) field.get(secret);
    }

    static long construct(int x) throws Exception {
        return ((Secret) constructor.newInstance(x)).hashCode();
    }

    static long throughHandles(Secret secret, int x) throws Throwable {
        return (int) handle.invokeExact(secret, x) + (int) variable.getAndAdd(secret, 1);
    }

    static long fromTable(MethodHandle[] table, int x) throws Throwable {
        return (int) table[x % table.length].invokeExact(x, 1000);
    }

    static long fromLargeTable(MethodHandle[] table, int x) throws Throwable {
        return (int) table[x % table.length].invokeExact(x, 1000);
    }

    static long tables() throws Throwable {
        MethodType type = MethodType.methodType(int.class, int.class, int.class);
        String[] names = {"max", "sum", "min", "compare", "rotateLeft", "rotateRight",
            "compareUnsigned", "divideUnsigned", "remainderUnsigned", "sum", "max"};
        MethodHandle[] all = new MethodHandle[names.length];
        for (int i = 0; i < all.length; i++) {
            all[i] = MethodHandles.lookup().findStatic(Integer.class, names[i], type);
        }
        MethodHandle[] two = {all[0], all[1]};
        long sum = 0;
        for (int i = 0; i < ROUNDS; i++) {
            sum += fromTable(i < ROUNDS - 10 ? two : all, i) + fromLargeTable(all, i);
        }
        return sum;
    }

    static long drive(Change change) throws Throwable {
        Secret secret = new Secret(1);
        long sum = 0;
        for (int i = 0; i < ROUNDS; i++) {
            if (i == ROUNDS - 5) {
                change.make();
            }
            try {
                sum += construct(i) + throughHandles(secret, i) + access(secret, i) + invoke(secret, i);
            } catch (IllegalAccessException e) {
                sum = -sum + 1;
            }
        }
        return sum;
    }

    // The profile overflows early, so this site's guards are followed by a call.
    static long changingOperator() {
        long sum = 0;
        for (int i = 0; i < 100_000; i++) {
            sum += apply(i < 3000 && i % 100 == 0 ? RARE[i / 100 % RARE.length] : operator, i);
            operator = i == 20_000 ? RARE[0] : operator;
        }
        return sum;
    }

    static final IntUnaryOperator[] RARE = {x -> x * 3, x -> 2, x -> 3, x -> 4, x -> 5, x -> 6,
        x -> 7, x -> 8, x -> 9};

    static int apply(IntUnaryOperator operator, int x) {
        return operator.applyAsInt(x);
    }

    public static void main(String[] args) throws Throwable {
        choose("first", Secret.class);
        System.out.println(drive(() -> method.setAccessible(false)));
        method.setAccessible(true);
        System.out.println(drive(System::gc));
        System.out.println(drive(() -> choose("second", Subsecret.class)));
        System.out.println(drive(() -> field.setAccessible(false)));
        System.out.println(changingOperator());
        System.out.println(tables());
    }
}

class Secret {
    private int first;
    private int second;

    public Secret(int value) { first = value; }

    private int first(int x) { return x + second; }
    private int second(int x) { return x * first; }

    @Override
    public int hashCode() { return first; }
}

class Subsecret extends Secret {
    public Subsecret(int value) { super(-value); }
}

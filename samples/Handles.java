// A method handle is an object that says what to call. In a static final field it is a constant, so
// the compiler follows it to its target and inlines that. If a call always gets the same handle from
// somewhere else, one test for that very object makes it a constant too, and so for up to eight.
// A call that gets more has to go through the handle each time.
//
// $ build/bin/tazza -Xbatch -XX:+PrintInlining build/samples/Handles.class | grep -A12 'Handles::constant ('
// > Handles::square ... inline
//
// $ build/bin/tazza -Xbatch -XX:+PrintInlining build/samples/Handles.class | grep -A12 'Handles::steady ('
// > Handles::square ... inline
//
// $ build/bin/tazza -Xbatch -XX:+PrintInlining build/samples/Handles.class | grep -A12 'Handles::variable ('
// > receiver not constant
package samples;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.stream.Stream;

public class Handles {
    static final MethodHandle CONSTANT = find();
    static MethodHandle changeable = CONSTANT;
    static MethodHandle[] several = Stream.generate(Handles::find).limit(11).toArray(MethodHandle[]::new);

    static int square(int x) { return x * x; }

    static MethodHandle find() {
        try {
            MethodType type = MethodType.methodType(int.class, int.class);
            return MethodHandles.lookup().findStatic(Handles.class, "square", type);
        } catch (ReflectiveOperationException e) {
            throw new AssertionError(e);
        }
    }

    static int constant(int x) throws Throwable { return (int) CONSTANT.invokeExact(x); }
    static int steady(int x) throws Throwable { return (int) changeable.invokeExact(x); }
    static int variable(int x) throws Throwable { return (int) several[x % 11].invokeExact(x); }

    public static void main(String[] args) throws Throwable {
        long sum = 0;
        for (int i = 0; i < 10_000; i++) {
            sum += constant(i) + steady(i) + variable(i);
        }
        System.out.println(sum);
    }
}

// Method.invoke starts out by asking the VM to make the call, through a native accessor. Once a
// Method has been called often enough, the library generates a class that makes the call in plain
// bytecode, which the compiler can inline. The target can see the change on its own stack.
//
// $ build/bin/tazza build/samples/Inflation.class
// > call 1 comes from jdk.internal.reflect.NativeMethodAccessorImpl
// > call 17 comes from jdk.internal.reflect.GeneratedMethodAccessor1
//
// $ build/bin/tazza -XX:+TraceInflation build/samples/Inflation.class
// > [inflation] samples.Inflation::whoCalls after 16 calls: jdk.internal.reflect.GeneratedMethodAccessor1
//
// $ build/bin/tazza -Dsun.reflect.inflationThreshold=3 build/samples/Inflation.class
// > call 5 comes from jdk.internal.reflect.GeneratedMethodAccessor1
//
// $ build/bin/tazza -Dsun.reflect.noInflation=true build/samples/Inflation.class
// > call 1 comes from jdk.internal.reflect.GeneratedMethodAccessor
package samples;

import java.lang.reflect.Method;

public class Inflation {
    public static String whoCalls() {
        return new Throwable().getStackTrace()[1].getClassName();
    }

    public static void main(String[] args) throws ReflectiveOperationException {
        Method method = Inflation.class.getMethod("whoCalls");
        Object previous = null;
        for (int call = 1; call <= 20; call++) {
            Object caller = method.invoke(null);
            if (!caller.equals(previous)) {
                System.out.println("call " + call + " comes from " + caller);
            }
            previous = caller;
        }
    }
}

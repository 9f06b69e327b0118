// Every reflective call in a program passes through one call site in the library, which picks the
// Method's accessor. So each Method adds a class to that site's profile, though each loop here uses
// only one. A profile as narrow as HotSpot's overflows and leaves a virtual call; a wide one has room
// to guard for all three accessors.
//
// $ build/bin/tazza -Xbatch -XX:+PrintInlining -XX:TypeProfileWidth=2 build/samples/PollutedInvoke.class | grep Accessor
// > MethodAccessorImpl::invoke ... virtual call
//
// $ build/bin/tazza -Xbatch -XX:+PrintInlining build/samples/PollutedInvoke.class | grep Accessor
// > GeneratedMethodAccessor3::invoke ... type guard
package samples;

import java.lang.reflect.Method;

public class PollutedInvoke {
    public static int wanted(int x) { return x * 5 & 127; }
    public static int noise(int x) { return x & 1; }
    public static int moreNoise(int x) { return x & 2; }

    static long callOften(String name, int calls) throws ReflectiveOperationException {
        Method method = PollutedInvoke.class.getMethod(name, int.class);
        long sum = 0;
        for (int i = 0; i < calls; i++) {
            sum += (Integer) method.invoke(null, i & 127);
        }
        return sum;
    }

    public static void main(String[] args) throws ReflectiveOperationException {
        System.out.println(callOften("noise", 300) + callOften("moreNoise", 300));
        System.out.println(callOften("wanted", 100_000));
    }
}

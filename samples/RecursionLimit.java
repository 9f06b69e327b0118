// A recursive method could be inlined into itself for ever, and with two calls each level doubles
// the code. -XX:MaxRecursiveInlineLevel says how many copies are made before a real call.
//
// $ build/bin/tazza @samples/explain.args build/samples/RecursionLimit.class
// > fibonacci ... inline (hot)
// > recursive inlining is too deep ... -XX:MaxRecursiveInlineLevel=1
//
// $ build/bin/tazza @samples/explain.args -XX:MaxRecursiveInlineLevel=0 build/samples/RecursionLimit.class
// > recursive inlining is too deep ... -XX:MaxRecursiveInlineLevel=0
package samples;

public class RecursionLimit {
    static int fibonacci(int n) {
        return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2);
    }

    public static void main(String[] args) {
        System.out.println(fibonacci(30));
    }
}

// The JVM has five call instructions. `calls` uses each once; `javap -c` on this class shows them.
// Two name their target outright, two select it by the receiver's class, and invokedynamic asks a
// bootstrap method the first time. The log shows how the compiler bound each.
//
// $ build/bin/tazza @samples/explain.args build/samples/FiveInvokes.class
// > Caller::calls
// > FiveInvokes::byStatic ... static binding
// > Base::bySuper ... static binding
// > FiveInvokes::byVirtual
// > Square::byInterface
package samples;

public class FiveInvokes {
    interface Shape { int byInterface(int x); }

    static class Square implements Shape {
        @Override public int byInterface(int x) { return x * x; }
    }

    static class Base {
        int bySuper(int x) { return x + 2; }
    }

    static class Caller extends Base {
        @Override int bySuper(int x) { return 0; }

        int calls(FiveInvokes other, Shape shape, int x) {
            x = byStatic(x);               // invokestatic
            x = super.bySuper(x);          // invokespecial
            x = other.byVirtual(x);        // invokevirtual
            x = shape.byInterface(x);      // invokeinterface
            Shape negation = y -> -y;      // invokedynamic makes the lambda.
            return negation.byInterface(x);
        }
    }

    static int byStatic(int x) { return x + 1; }

    int byVirtual(int x) { return x + 3; }

    public static void main(String[] args) {
        Caller caller = new Caller();
        FiveInvokes other = new FiveInvokes();
        Shape shape = new Square();
        long sum = 0;
        for (int i = 0; i < 10_000; i++) {
            sum += caller.calls(other, shape, i);
        }
        System.out.println(sum);
    }
}

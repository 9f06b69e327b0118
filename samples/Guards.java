// When a call has several targets, the compiler tests the receiver for each class that the site has
// seen, and inlines a target behind each test. HotSpot stops at two classes; tazza goes on to
// -XX:TypeProfileWidth. With a width of 2, the other receivers here take the vtable.
//
// $ build/bin/tazza @samples/explain.args build/samples/Guards.class
// > Guards::apply (
// > inline (hot); type guard, a miss deoptimises
// > inline (hot); type guard, a miss deoptimises
// > inline (hot); type guard, a miss deoptimises
// > inline (hot); type guard, a miss deoptimises
//
// $ build/bin/tazza @samples/explain.args -XX:TypeProfileWidth=2 build/samples/Guards.class
// > Operation::on ... virtual call; vtable
package samples;

public class Guards {
    abstract static class Operation { abstract int on(int x); }
    static class Increment extends Operation { @Override int on(int x) { return x + 1; } }
    static class Twice extends Operation { @Override int on(int x) { return x * 2; } }
    static class Negate extends Operation { @Override int on(int x) { return -x; } }
    static class Halve extends Operation { @Override int on(int x) { return x / 2; } }

    static int apply(Operation operation, int x) {
        return operation.on(x);
    }

    public static void main(String[] args) {
        Operation[] operations = {new Increment(), new Twice(), new Negate(), new Halve()};
        long sum = 0;
        for (int i = 0; i < 10_000; i++) {
            sum += apply(operations[i % 4], i);
        }
        System.out.println(sum);
    }
}

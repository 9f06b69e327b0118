// Code that relies on a call having one target records that assumption. Loading a class that breaks
// it invalidates the code, before the class can be used. The method is then compiled again, with
// guards. This is what scripts/run.sh shows when it has no arguments.
//
// $ build/bin/tazza --compare @samples/explain.args build/samples/LateClassLoad.class
// > Adult::of ... inline (hot); CHA
// > Loading Child
// > made not entrant: class loaded (samples.LateClassLoad$Child)
// > Child is loaded
// > inline (hot); type guard
// > The outputs agree
// > interpreted
// > compiled
// > speed-up
package samples;

public class LateClassLoad {
    abstract static class Fare { abstract int of(int stops); }
    static class Adult extends Fare { @Override int of(int stops) { return 20 + stops * 3; } }
    static class Child extends Fare { @Override int of(int stops) { return 5 + stops; } }

    static long takings(Fare[] queue) {
        long sum = 0;
        for (int i = 0; i < 20_000_000; i++) {
            sum += queue[i & 1].of(i & 15);
        }
        return sum;
    }

    public static void main(String[] args) throws ReflectiveOperationException {
        System.out.println("Adult is the only fare so far.");
        System.out.println(takings(new Fare[] {new Adult(), new Adult()}));

        // By name: given `new Child()`, a verifier would load the class before main starts.
        System.out.println("Loading Child, without calling it.");
        Class<?> child = Class.forName("samples.LateClassLoad$Child");
        System.out.println("Child is loaded.");

        Fare reduced = (Fare) child.getDeclaredConstructor().newInstance();
        System.out.println(takings(new Fare[] {new Adult(), reduced}));
    }
}

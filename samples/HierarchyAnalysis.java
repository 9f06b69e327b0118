// Class hierarchy analysis (CHA): if the loaded classes offer a call only one target, the compiler
// inlines it with no test at all. Classes that exist but have not loaded do not count. Without CHA
// the same call needs a guard.
//
// $ build/bin/tazza @samples/explain.args build/samples/HierarchyAnalysis.class
// > Metric::millimetres ... CHA, one target below
//
// $ build/bin/tazza @samples/explain.args -XX:-UseCHA build/samples/HierarchyAnalysis.class
// > Metric::millimetres ... type guard
package samples;

public class HierarchyAnalysis {
    interface Units { int millimetres(int n); }

    static class Metric implements Units {
        @Override public int millimetres(int n) { return n * 10; }
    }

    /** Never loaded. */
    static class Imperial implements Units {
        @Override public int millimetres(int n) { return n * 25; }
    }

    static int perimeter(Units units, int side) {
        return 4 * units.millimetres(side);
    }

    public static void main(String[] args) {
        Units units = new Metric();
        long sum = 0;
        for (int i = 0; i < 10_000; i++) {
            sum += perimeter(units, i);
        }
        System.out.println(sum);
    }
}

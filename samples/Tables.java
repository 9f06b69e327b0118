// A class's method has the same slot in the vtable of every subclass, so a virtual call is one
// indexed load. Unrelated classes implement one interface, so its method has no fixed slot: an
// interface call looks it up in the receiver's itable. Without guards, both calls stay calls.
//
// $ build/bin/tazza @samples/explain.args -XX:-UseTypeProfile build/samples/Tables.class
// > Shape::corners ... virtual call; vtable
// > Named::letters ... virtual call; itable
package samples;

public class Tables {
    interface Named { int letters(); }

    abstract static class Shape implements Named { abstract int corners(); }

    static class Triangle extends Shape {
        @Override int corners() { return 3; }
        @Override public int letters() { return 8; }
    }

    static class Square extends Shape {
        @Override int corners() { return 4; }
        @Override public int letters() { return 6; }
    }

    /** No Shape, so `letters` lies in some other slot of its vtable. */
    static class Colour implements Named {
        @Override public int letters() { return 3; }
    }

    static int both(Shape shape, Named named) {
        return shape.corners() + named.letters();
    }

    public static void main(String[] args) {
        Shape[] shapes = {new Triangle(), new Square()};
        Named[] names = {shapes[0], shapes[1], new Colour()};
        long sum = 0;
        for (int i = 0; i < 10_000; i++) {
            sum += both(shapes[i % 2], names[i % 3]);
        }
        System.out.println(sum);
    }
}

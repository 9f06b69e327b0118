// The first time an invokedynamic instruction for a lambda runs, a hidden class is made for it. A
// lambda that captures nothing is then one object for ever. One that captures is a new object each
// time, with a field for each value. To the compiler both are ordinary receivers.
//
// $ build/bin/tazza -verbose:class build/samples/Lambdas.class | grep Lambdas
// > samples.Lambdas$$Lambda$ ... source: samples.Lambdas
//
// $ build/bin/tazza build/samples/Lambdas.class
// > capturing nothing: same object true, fields []
// > capturing: same object false, fields [int]
package samples;

import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;

public class Lambdas {
    static IntUnaryOperator doubler() {
        return x -> x * 2;
    }

    static IntUnaryOperator adder(int amount) {
        return x -> x + amount;
    }

    static void describe(String kind, IntUnaryOperator first, IntUnaryOperator second) {
        List<Class<?>> fields = new ArrayList<>();
        for (Field field : first.getClass().getDeclaredFields()) {
            fields.add(field.getType());
        }
        System.out.println(kind + ": same object " + (first == second) + ", fields " + fields);
    }

    public static void main(String[] args) {
        describe("capturing nothing", doubler(), doubler());
        describe("capturing", adder(1), adder(1));
    }
}

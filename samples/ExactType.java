// Inlining makes more inlining possible. With no profile, the call in `price` has two targets and
// stays virtual. But once `price` is inlined into `halfPrice`, the compiler sees that the receiver
// comes straight from `new`, and so knows its class.
//
// $ build/bin/tazza @samples/explain.args -XX:-UseTypeProfile build/samples/ExactType.class
// > Discount::off ... virtual call
//
// $ build/bin/tazza @samples/explain.args -XX:-UseTypeProfile build/samples/ExactType.class | grep exact
// > Half::off ... exact type
package samples;

public class ExactType {
    abstract static class Discount { abstract int off(int cost); }
    static class Half extends Discount { @Override int off(int cost) { return cost / 2; } }
    static class Coupon extends Discount { @Override int off(int cost) { return 5; } }

    static int price(Discount discount, int cost) {
        return cost - discount.off(cost);
    }

    static int halfPrice(int cost) {
        return price(new Half(), cost);
    }

    public static void main(String[] args) {
        Discount[] offers = {new Half(), new Coupon()};
        long sum = 0;
        for (int i = 0; i < 10_000; i++) {
            sum += price(offers[i % 2], i) + halfPrice(i);
        }
        System.out.println(sum);
    }
}

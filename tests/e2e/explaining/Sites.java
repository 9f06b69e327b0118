// Call sites and classes whose dispatch the logs are to explain.
import java.lang.reflect.Proxy;
import java.util.function.IntUnaryOperator;

public class Sites {
    interface Named { default String name() { return "unnamed"; } }
    abstract static class Coin implements Named { abstract int worth(); }
    static class Copper extends Coin { @Override int worth() { return 1; } }
    static class Silver extends Coin { @Override int worth() { return 12; } }
    static class Gold extends Coin { @Override int worth() { return 240; } }

    static class Parent {}
    static class Early extends Parent {}

    static int site(Coin coin) { return coin.worth(); }

    static int eachByName() {
        return site(new Copper()) + site(new Silver()) + site(new Gold());
    }

    /** Never called. To check the return, the verifier has to load both classes. */
    static Parent assigns() { return new Early(); }

    static int shared(IntUnaryOperator operator, int x) { return operator.applyAsInt(x); }
    static int doubling(int x) { return shared(y -> y * 2, x); }
    static int negating(int x) { return shared(y -> -y, x); }

    static int choose(int x) {
        switch (x & 7) {
            case 0: return x * 3;
            case 1: return x ^ 5;
            case 2: return x >> 1;
            case 3: return x + 9;
            case 4: return x * x;
            case 5: return x - 4;
            case 6: return ~x;
            default: return 1;
        }
    }

    public static void main(String[] args) {
        long sum = 0;
        for (int i = 0; i < 10_000; i++) {
            sum += eachByName() + doubling(i) + negating(i) + choose(i);
        }
        Runnable proxy = (Runnable) Proxy.newProxyInstance(
            Sites.class.getClassLoader(), new Class<?>[] {Runnable.class}, (self, method, arguments) -> null);
        proxy.run();
        System.out.println(sum);
    }
}

import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Random;
import java.util.TreeMap;

/** Collections: matches orders in two TreeMaps of queues, with an LRU map of recent traders. */
public class OrderBook extends Benchmark {
    static final class Order {
        final int trader;
        int quantity;

        Order(int trader, int quantity) {
            this.trader = trader;
            this.quantity = quantity;
        }
    }

    @Override
    protected long run(int scale) {
        Random random = new Random(21);
        NavigableMap<Integer, Deque<Order>> bids = new TreeMap<>(Comparator.reverseOrder());
        NavigableMap<Integer, Deque<Order>> asks = new TreeMap<>();
        Map<Integer, Long> recent = new LinkedHashMap<>(16, 0.75f, true) {
            @Override
            protected boolean removeEldestEntry(Map.Entry<Integer, Long> eldest) {
                return size() > 10 * scale;
            }
        };
        long traded = 0;
        for (int i = 0; i < 3000 * scale; i++) {
            boolean buys = random.nextBoolean();
            int price = 1000 + random.nextInt(200) - (buys ? 120 : 80);
            Order order = new Order(random.nextInt(50 * scale), 1 + random.nextInt(50));
            NavigableMap<Integer, Deque<Order>> other = buys ? asks : bids;
            while (order.quantity > 0 && !other.isEmpty()
                    && (buys ? other.firstKey() <= price : other.firstKey() >= price)) {
                Deque<Order> level = other.firstEntry().getValue();
                int amount = Math.min(order.quantity, level.peek().quantity);
                order.quantity -= amount;
                traded += amount;
                recent.merge(level.peek().trader, (long) amount, Long::sum);
                if ((level.peek().quantity -= amount) == 0 && level.poll() != null && level.isEmpty()) {
                    other.pollFirstEntry();
                }
            }
            if (order.quantity > 0) {
                (buys ? bids : asks).computeIfAbsent(price, key -> new ArrayDeque<>()).add(order);
            }
        }
        return traded + recent.hashCode();
    }

    public static void main(String[] args) throws Throwable {
        new OrderBook().measure(args);
    }
}

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.LongAdder;

/** Several threads: a pool that counts in a ConcurrentHashMap and under a contended lock. */
public class SharedCounters extends Benchmark {
    private long total;

    private synchronized void add(long amount) {
        total += amount;
    }

    @Override
    protected long run(int scale) throws Exception {
        total = 0;
        Map<Integer, LongAdder> counts = new ConcurrentHashMap<>();
        List<Callable<Integer>> tasks = new ArrayList<>();
        for (int task = 0; task < 40; task++) {
            Random random = new Random(task);
            tasks.add(() -> {
                for (int i = 0; i < 400 * scale; i++) {
                    int key = random.nextInt(5000);
                    counts.computeIfAbsent(key, absent -> new LongAdder()).increment();
                    if (i % 4 == 0) {
                        add(key);
                    }
                }
                return 0;
            });
        }
        ExecutorService pool = Executors.newFixedThreadPool(4);
        pool.invokeAll(tasks);
        pool.shutdown();
        return total + counts.get(7).sum();
    }

    public static void main(String[] args) throws Throwable {
        new SharedCounters().measure(args);
    }
}

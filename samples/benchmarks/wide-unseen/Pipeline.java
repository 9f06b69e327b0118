import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.Future;
import java.util.concurrent.RecursiveTask;
import java.util.stream.IntStream;

/** Several threads: batches pass through blocking queues, and a fork-join task sums an array. */
public class Pipeline extends Benchmark {
    @SuppressWarnings("serial")
    static final class Sum extends RecursiveTask<Long> {
        private final int[] values;
        private final int from;
        private final int to;

        Sum(int[] values, int from, int to) {
            this.values = values;
            this.from = from;
            this.to = to;
        }

        @Override
        protected Long compute() {
            if (to - from <= 16) {
                return Arrays.stream(values, from, to).asLongStream().sum();
            }
            Sum left = new Sum(values, from, (from + to) / 2);
            left.fork();
            return new Sum(values, (from + to) / 2, to).compute() + left.join();
        }
    }

    @Override
    protected long run(int scale) throws Exception {
        int batches = 20 * scale;
        BlockingQueue<List<String>> queue = new ArrayBlockingQueue<>(64);
        ExecutorService pool = Executors.newFixedThreadPool(2);
        pool.submit(() -> {
            for (int i = 0; i < batches; i++) {
                queue.put(IntStream.range(i, i + 200).mapToObj(Integer::toString).toList());
            }
            return null;
        });
        Future<Long> consumed = pool.submit(() -> {
            long total = 0;
            for (int i = 0; i < batches; i++) {
                for (String number : queue.take()) {
                    total += Long.parseLong(number);
                }
            }
            return total;
        });
        long checksum = consumed.get();
        pool.shutdown();
        int[] values = IntStream.range(0, 20_000 * scale).toArray();
        ForkJoinPool workers = new ForkJoinPool(2);
        checksum += workers.invoke(new Sum(values, 0, values.length));
        workers.shutdown();
        return checksum;
    }

    public static void main(String[] args) throws Throwable {
        new Pipeline().measure(args);
    }
}

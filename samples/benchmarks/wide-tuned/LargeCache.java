import java.util.HashMap;
import java.util.Map;
import java.util.Random;

/** A live heap of a gigabyte at scale 100: a cache whose entries are read and replaced at random. */
public class LargeCache extends Benchmark {
    record Entry(long stamp, String name, long[] samples) {}

    private final Map<Integer, Entry> cache = new HashMap<>();

    private static Entry entry(int key) {
        return new Entry(key, "entry-" + key, new long[16]);
    }

    @Override
    protected long run(int scale) {
        int size = 40_000 * scale;
        for (int key = cache.size(); key < size; key++) {
            cache.put(key, entry(key));
        }
        Random random = new Random(10);
        long checksum = 0;
        for (int i = 0; i < size / 8; i++) {
            int key = random.nextInt(size);
            checksum += i % 4 == 0 ? cache.put(key, entry(key)).stamp() : cache.get(key).name().length();
        }
        return checksum;
    }

    public static void main(String[] args) throws Throwable {
        new LargeCache().measure(args);
    }
}

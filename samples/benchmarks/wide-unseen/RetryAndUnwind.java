import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Exceptions: a preallocated one for control flow, and checked ones that are wrapped and retried. */
public class RetryAndUnwind extends Benchmark {
    @SuppressWarnings("serial")
    static final class Found extends RuntimeException {
        static final Found INSTANCE = new Found();

        private Found() {
            super(null, null, false, false);
        }
    }

    private int calls;

    private String fetch(int key) throws IOException {
        if (++calls % 3 != 0) {
            throw new IOException("no answer for " + key);
        }
        return "value" + key;
    }

    private static <T> T retry(Supplier<T> action) {
        for (RuntimeException first = null; ; ) {
            try {
                return action.get();
            } catch (UncheckedIOException e) {
                if (first == null) {
                    first = e;
                } else {
                    first.addSuppressed(e);
                }
            }
        }
    }

    @Override
    protected long run(int scale) {
        calls = 0;
        List<Integer> numbers = IntStream.range(0, 20).boxed().toList();
        long checksum = 0;
        for (int i = 0; i < 100 * scale; i++) {
            int key = i;
            checksum += retry(() -> {
                try {
                    return fetch(key);
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            }).length();
            for (int search = 0; search < 5; search++) {
                try {
                    numbers.forEach(number -> {
                        if (number == key % 25) {
                            throw Found.INSTANCE;
                        }
                    });
                } catch (Found found) {
                    checksum++;
                }
            }
        }
        return checksum;
    }

    public static void main(String[] args) throws Throwable {
        new RetryAndUnwind().measure(args);
    }
}

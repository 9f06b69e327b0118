/** Exceptions: thrown by the VM and by the program, a dozen frames down, with resources to close. */
public class FailingJobs extends Benchmark {
    static final class Resource implements AutoCloseable {
        static long closed;

        public void close() {
            closed++;
        }
    }

    private final Object[] inputs = {1, "two", null, 0, 5, 6, 7, 8};

    private int attempt(int job, int depth) {
        if (depth == 0) {
            if (job % 11 == 0) {
                throw new IllegalStateException("job " + job);
            }
            return 1000 / (Integer) inputs[job % 9];
        }
        if (depth % 4 != 0) {
            return attempt(job, depth - 1) + 1;
        }
        try (Resource resource = new Resource()) {
            return attempt(job, depth - 1) + 1;
        }
    }

    @Override
    protected long run(int scale) {
        Resource.closed = 0;
        long checksum = 0;
        for (int job = 0; job < 600 * scale; job++) {
            try {
                checksum += attempt(job, 12);
            } catch (RuntimeException e) {
                checksum += e.getClass().getName().length();
            }
        }
        return checksum + Resource.closed;
    }

    public static void main(String[] args) throws Throwable {
        new FailingJobs().measure(args);
    }
}

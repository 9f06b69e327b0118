import java.io.IOException;
import java.io.PrintWriter;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Random;
import java.util.stream.Stream;

/** I/O: pages of a file through a channel and a direct buffer, and its lines as a stream. */
public class PagedFile extends Benchmark {
    @Override
    protected long run(int scale) throws IOException {
        Path file = Files.createTempFile("pages", null);
        Random random = new Random(26);
        int pages = 10 * scale;
        long checksum = 0;
        try (FileChannel channel = FileChannel.open(file, StandardOpenOption.READ,
                StandardOpenOption.WRITE)) {
            ByteBuffer page = ByteBuffer.allocateDirect(4096);
            for (int i = 0; i < pages; i++) {
                for (page.clear(); page.hasRemaining(); ) {
                    page.putLong(random.nextLong());
                }
                channel.write(page.flip());
            }
            for (int i = 0; i < 10 * pages; i++) {
                channel.read(page.clear(), 4096L * random.nextInt(pages));
                for (int at = 0; at < 4096; at += 16) {
                    checksum += page.getInt(at);
                }
            }
            try (PrintWriter out = new PrintWriter(Files.newBufferedWriter(file))) {
                for (int i = 0; i < 60 * pages; i++) {
                    out.print(i);
                    out.print(',');
                    out.println(i % 3 == 0 ? "caf\u00e9" : "tea");
                }
            }
            try (Stream<String> lines = Files.lines(file)) {
                return checksum + lines.filter(line -> line.endsWith("tea")).mapToInt(String::length).sum();
            }
        } finally {
            Files.delete(file);
        }
    }

    public static void main(String[] args) throws Throwable {
        new PagedFile().measure(args);
    }
}

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.BufferedReader;
import java.io.BufferedWriter;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** I/O: writes and reads a text file and a binary one, through buffered streams. */
public class FileRecords extends Benchmark {
    @Override
    protected long run(int scale) throws IOException {
        Path file = Files.createTempFile("records", null);
        int count = 1500 * scale;
        long checksum = 0;
        try {
            try (BufferedWriter out = Files.newBufferedWriter(file)) {
                for (int i = 0; i < count; i++) {
                    out.write("entry " + i + ";" + i * 37 % 1000);
                    out.newLine();
                }
            }
            try (BufferedReader in = Files.newBufferedReader(file)) {
                for (String line; (line = in.readLine()) != null; ) {
                    checksum += Integer.parseInt(line.substring(line.indexOf(';') + 1));
                }
            }
            try (var out = new DataOutputStream(new BufferedOutputStream(Files.newOutputStream(file)))) {
                for (int i = 0; i < count; i++) {
                    out.writeLong(i * 31L);
                    out.writeUTF("entry");
                }
            }
            try (var in = new DataInputStream(new BufferedInputStream(Files.newInputStream(file)))) {
                for (int i = 0; i < count; i++) {
                    checksum += in.readLong() + in.readUTF().length();
                }
            }
        } finally {
            Files.delete(file);
        }
        return checksum;
    }

    public static void main(String[] args) throws Throwable {
        new FileRecords().measure(args);
    }
}

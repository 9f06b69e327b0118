import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.Base64;
import java.util.Random;
import java.util.zip.CRC32;

/** Bytes: SHA-256, MD5, CRC32, Base64, UTF-8 and ByteBuffer. */
public class DigestsAndCodes extends Benchmark {
    @Override
    protected long run(int scale) throws Exception {
        byte[] data = new byte[400 * scale];
        new Random(12).nextBytes(data);
        long checksum = 0;
        for (int round = 0; round < 200; round++) {
            CRC32 crc = new CRC32();
            crc.update(data);
            String text = Base64.getEncoder().encodeToString(data);
            byte[] decoded = Base64.getDecoder().decode(text.getBytes(StandardCharsets.UTF_8));
            ByteBuffer buffer = ByteBuffer.wrap(decoded);
            while (buffer.remaining() >= Integer.BYTES) {
                checksum += buffer.getInt();
            }
            checksum += crc.getValue() + (Arrays.equals(data, decoded) ? 1 : 0)
                    + MessageDigest.getInstance("SHA-256").digest(data)[0]
                    + MessageDigest.getInstance("MD5").digest(data)[0];
            data[round]++;
        }
        return checksum;
    }

    public static void main(String[] args) throws Throwable {
        new DigestsAndCodes().measure(args);
    }
}

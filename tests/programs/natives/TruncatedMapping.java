// Touching a mapped file beyond its end throws InternalError, at once or at the thread's next poll.
import java.lang.invoke.*;
import java.nio.*;
import java.nio.channels.FileChannel;
import java.nio.file.*;
import java.util.*;
import java.util.function.IntConsumer;

public class TruncatedMapping {
    static final int KEPT = 4096;
    static final VarHandle LONGS = MethodHandles.byteBufferViewVarHandle(long[].class, ByteOrder.nativeOrder());
    static double sink;
    static Object grid;

    static boolean faults(IntConsumer access, int index) throws InterruptedException {
        try {
            access.accept(index);
            // tazza polls after a native method, and HotSpot after a call of its runtime.
            for (int i = 0; i < 3; i++) {
                Thread.sleep(0);
                grid = new int[i][i][i];
            }
            return false;
        } catch (InternalError expected) {
            return true;
        }
    }

    public static void main(String[] args) throws Exception {
        Path file = Files.createTempFile("mapped", null);
        try (FileChannel channel = FileChannel.open(file, StandardOpenOption.READ, StandardOpenOption.WRITE,
                StandardOpenOption.DELETE_ON_CLOSE)) {
            ByteBuffer bytes = channel.map(FileChannel.MapMode.READ_WRITE, 0, 4 * KEPT).order(ByteOrder.nativeOrder());
            IntBuffer swapped = bytes.duplicate().order(ByteOrder.BIG_ENDIAN).asIntBuffer();
            channel.truncate(KEPT);
            Map<String, IntConsumer> accesses = new LinkedHashMap<>();
            accesses.put("get byte", at -> sink += bytes.get(at));
            accesses.put("get char", at -> sink += bytes.getChar(at));
            accesses.put("get short", at -> sink += bytes.getShort(at));
            accesses.put("get int", at -> sink += bytes.getInt(at));
            accesses.put("get double", at -> sink += bytes.getDouble(at));
            accesses.put("put byte", at -> bytes.put(at, (byte) at));
            accesses.put("put long", at -> bytes.putLong(at, at));
            accesses.put("put constant byte", at -> bytes.put(at, (byte) 7));
            accesses.put("put constant short", at -> bytes.putShort(at, (short) 700));
            accesses.put("put constant int", at -> bytes.putInt(at, 70_000));
            accesses.put("copy out", at -> bytes.get(at, new byte[100]));
            accesses.put("copy in", at -> bytes.put(at, new byte[100]));
            accesses.put("copy swapped", at -> swapped.get(at / 4, new int[25]));
            if (args.length > 0) {  // These crash HotSpot.
                accesses.clear();
                accesses.put("compare and set", at -> LONGS.compareAndSet(bytes, at, 1L, 2L));
                accesses.put("add", at -> LONGS.getAndAdd(bytes, at, 1L));
                accesses.put("exchange", at -> LONGS.getAndSet(bytes, at, 1L));
            }
            for (var entry : accesses.entrySet()) {
                IntConsumer access = entry.getValue();
                boolean cold = faults(access, 2 * KEPT);
                for (int i = 0; i < 5000; i++) access.accept(i % 400 * 8);
                System.out.println(entry.getKey() + ": " + cold + " " + faults(access, 2 * KEPT) + " " + faults(access, 8));
            }
        }
    }
}

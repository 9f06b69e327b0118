// Litmus tests: one thread publishes while another looks, for long enough that both run compiled.
// Each counts the outcomes that JLS 17.4 and 17.5 forbid. jit/VolatileSpins has store buffering.
import java.lang.invoke.*;
import java.util.function.*;

public class Publication {
    static final long NANOS_EACH = 120_000_000;

    static final class Frozen {
        final int number;
        final int[] cells;
        Frozen(int number) { this.number = number; cells = new int[] {number, -number}; }
    }
    static final class Loose {
        int number;
        Loose(int number) { this.number = number; }
    }

    static int payload, before, after;
    static volatile int round;
    static volatile long wide;
    static volatile Loose announced;
    static volatile boolean done;
    static Frozen frozen = new Frozen(1);
    static Object raced = new Loose(1);
    static final Loose[] RELEASED = {new Loose(1)};
    static final VarHandle SLOT = MethodHandles.arrayElementVarHandle(Loose[].class);

    // `write` gets rising positive numbers, and `isForbidden` takes one look.
    static void race(String name, IntConsumer write, BooleanSupplier isForbidden) throws InterruptedException {
        write.accept(1);
        done = false;
        Thread writer = new Thread(() -> { for (int i = 2; !done; i++) write.accept(i); });
        writer.start();
        int forbidden = 0;
        for (long end = System.nanoTime() + NANOS_EACH; System.nanoTime() - end < 0; ) {
            for (int i = 0; i < 1000; i++) if (isForbidden.getAsBoolean()) forbidden++;
        }
        done = true;
        writer.join();
        System.out.println(name + ": " + forbidden);
    }

    static synchronized void setBoth(int i) { before = i; after = i; }
    static synchronized boolean differ() { return before != after; }

    public static void main(String[] args) throws Exception {
        // The first read of the payload must not stand in for the one after the volatile read.
        race("message passing", i -> { payload = i; round = i; }, () -> {
            int early = payload, seen = round;
            return payload < seen || early < 0;
        });
        race("coherence", i -> round = i, () -> { int first = round; return round < first; });
        race("whole longs", i -> wide = (long) i << 32 | i, () -> { long seen = wide; return seen >>> 32 != (int) seen; });
        race("final fields", i -> frozen = new Frozen(i), () -> {
            Frozen seen = frozen;
            return seen.number == 0 || seen.cells == null || seen.cells[0] != seen.number || seen.cells[1] != -seen.number;
        });
        race("through a volatile", i -> announced = new Loose(i), () -> announced.number == 0);
        race("release and acquire", i -> SLOT.setRelease(RELEASED, 0, new Loose(i)), () -> ((Loose) SLOT.getAcquire(RELEASED, 0)).number == 0);
        race("under a monitor", Publication::setBoth, Publication::differ);
        // Even a race shows an object's class, an array's length, and nothing older than the zeros.
        race("by a race", i -> raced = i % 2 == 0 ? new Loose(-1) : new int[3], () -> {
            Object seen = raced;
            return seen instanceof int[] cells ? cells.length != 3 || cells[2] != 0 : ((Loose) seen).number > 0;
        });
    }
}

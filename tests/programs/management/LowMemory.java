// options: -XX:+UseSerialGC -Xmx64m
// A pool's thresholds: each notifies when it is passed, and its sensor goes off again.
import java.lang.management.*;
import java.util.*;
import java.util.concurrent.*;
import javax.management.*;
import javax.management.openmbean.CompositeData;

public class LowMemory {
    static Object kept;

    public static void main(String[] args) throws Exception {
        Map<String, MemoryPoolMXBean> pools = new TreeMap<>();
        for (MemoryPoolMXBean pool : ManagementFactory.getMemoryPoolMXBeans()) pools.put(pool.getName(), pool);
        for (String name : List.of("Eden Space", "Tenured Gen", "Metaspace")) {
            MemoryPoolMXBean pool = pools.get(name);
            System.out.println(name + " " + pool.isUsageThresholdSupported() + " " + pool.isCollectionUsageThresholdSupported()
                + " " + new TreeSet<>(List.of(pool.getMemoryManagerNames())));
        }
        ManagementFactory.getMemoryManagerMXBeans().stream()
            .map(manager -> manager.getName() + " " + List.of(manager.getMemoryPoolNames()).contains("Metaspace"))
            .sorted().forEach(System.out::println);

        BlockingQueue<Notification> heard = new LinkedBlockingQueue<>();
        ((NotificationEmitter) ManagementFactory.getMemoryMXBean()).addNotificationListener((note, unused) -> heard.add(note), null, null);
        MemoryPoolMXBean old = pools.get("Tenured Gen");
        old.setUsageThreshold(20 << 20);
        old.setCollectionUsageThreshold(20 << 20);
        for (int round = 0; round < 2; round++) {
            kept = new byte[24 << 20];
            System.gc();
            Set<String> types = new TreeSet<>();
            while (types.size() < 2) {
                Notification note = heard.take();
                var info = MemoryNotificationInfo.from((CompositeData) note.getUserData());
                types.add(note.getType() + " " + info.getPoolName() + " " + (info.getUsage().getUsed() >= 24 << 20));
            }
            System.out.println(types + " " + old.getUsageThresholdCount());
            kept = null;
            while (old.isUsageThresholdExceeded() || old.isCollectionUsageThresholdExceeded()) {
                System.gc();
                Thread.sleep(10);
            }
            heard.clear();
        }
    }
}

// options: -XX:+UseSerialGC -Xmx64m -Dmarker=1
// The beans of memory, collectors, classes and the process, directly and through the MBean server.
import com.sun.management.*;
import java.lang.management.*;
import java.util.*;
import java.util.concurrent.*;
import javax.management.*;
import javax.management.openmbean.CompositeData;

public class MemoryBeans {
    static Object sink;

    static class Late {}

    static void memory() throws Exception {
        MemoryMXBean memory = ManagementFactory.getMemoryMXBean();
        System.gc();
        long before = memory.getHeapMemoryUsage().getUsed();
        sink = new byte[10 << 20];
        System.gc();
        System.out.println("grew: " + (memory.getHeapMemoryUsage().getUsed() - before > 8 << 20));
        System.out.println("limit: " + (memory.getHeapMemoryUsage().getMax() == Runtime.getRuntime().maxMemory()));
        System.out.println("beside the heap: " + (memory.getNonHeapMemoryUsage().getUsed() > 1 << 20));
        sink = null;
        System.gc();
        for (MemoryPoolMXBean pool : ManagementFactory.getMemoryPoolMXBeans()) {
            if (pool.getName().equals("Tenured Gen")) {
                System.out.println("peak: " + (pool.getPeakUsage().getUsed() > 10 << 20) + ", after: "
                    + (pool.getCollectionUsage().getUsed() < 10 << 20));
                pool.resetPeakUsage();
                System.out.println("peak: " + (pool.getPeakUsage().getUsed() > 10 << 20));
            }
        }
        ManagementFactory.getMemoryPoolMXBeans().stream().filter(pool -> pool.getType() == MemoryType.HEAP)
            .map(pool -> pool.getName() + " " + new TreeSet<>(List.of(pool.getMemoryManagerNames())))
            .sorted().forEach(System.out::println);
    }

    static void collectors() throws Exception {
        for (var bean : ManagementFactory.getPlatformMXBeans(com.sun.management.GarbageCollectorMXBean.class)) {
            BlockingQueue<Notification> heard = new LinkedBlockingQueue<>();
            ((NotificationEmitter) bean).addNotificationListener((note, unused) -> heard.add(note), null, null);
            long count = bean.getCollectionCount();
            while (bean.getCollectionCount() == count) {
                if (bean.getName().equals("Copy")) sink = new byte[1000];
                else System.gc();
            }
            var info = GarbageCollectionNotificationInfo.from((CompositeData) heard.take().getUserData());
            GcInfo last = bean.getLastGcInfo();
            System.out.println(info.getGcName() + List.of(bean.getMemoryPoolNames()) + ": " + info.getGcAction()
                + ", " + info.getGcCause() + ", eden after: " + last.getMemoryUsageAfterGc().get("Eden Space").getUsed()
                + ", " + (last.getId() > count && last.getDuration() >= 0) + ", threads: " + last.get("GcThreadCount"));
        }
    }

    static void unloading() throws Exception {
        MemoryPoolMXBean metadata = ManagementFactory.getMemoryPoolMXBeans().stream()
            .filter(pool -> pool.getName().equals("Metaspace")).findAny().get();
        ClassLoadingMXBean classes = ManagementFactory.getClassLoadingMXBean();
        byte[] bytes = MemoryBeans.class.getResourceAsStream("MemoryBeans.class").readAllBytes();
        long unloaded = classes.getUnloadedClassCount();
        List<Object> loaders = new ArrayList<>();
        for (int i = 0; i < 200; i++) {
            loaders.add(new ClassLoader() {{ defineClass(null, bytes, 0, bytes.length); }});
        }
        long used = metadata.getUsage().getUsed();
        loaders.clear();
        System.gc();
        System.out.println("unloaded: " + (classes.getUnloadedClassCount() - unloaded >= 200) + ", less metadata: "
            + (metadata.getUsage().getUsed() < used) + ", peak: " + (metadata.getPeakUsage().getUsed() >= used));
    }

    static void process() throws Exception {
        RuntimeMXBean runtime = ManagementFactory.getRuntimeMXBean();
        System.out.println("arguments: " + runtime.getInputArguments().contains("-Dmarker=1"));
        System.out.println("pid: " + (runtime.getPid() == ProcessHandle.current().pid()));
        System.out.println("clock: " + (Math.abs(runtime.getStartTime() + runtime.getUptime() - System.currentTimeMillis()) < 2000));
        ClassLoadingMXBean classes = ManagementFactory.getClassLoadingMXBean();
        long loaded = classes.getTotalLoadedClassCount();
        sink = new Late();
        loaded = classes.getTotalLoadedClassCount() - loaded;
        System.out.println("classes: " + (loaded >= 1 && loaded < 200) + " " + classes.isVerbose());
        CompilationMXBean compiler = ManagementFactory.getCompilationMXBean();
        System.out.println("compiler: " + ((compiler == null) == runtime.getInputArguments().contains("-Xint")));
        while (compiler != null && compiler.getTotalCompilationTime() == 0) sink = Set.of(sink).toString().hashCode();
        var system = ManagementFactory.getPlatformMXBean(UnixOperatingSystemMXBean.class);
        System.out.println("system: " + (system.getOpenFileDescriptorCount() > 2) + " " + (system.getTotalMemorySize() > 0));
        var diagnostics = ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
        for (String name : List.of("MaxHeapSize", "UseCompressedOops", "ObjectAlignmentInBytes", "Absent")) {
            try {
                System.out.println(name + " " + diagnostics.getVMOption(name).getValue());
            } catch (IllegalArgumentException absent) {
                System.out.println(absent.getMessage());
            }
        }
    }

    // Each attribute has a value, or says that it is not supported.
    static void everyAttribute() throws Exception {
        MBeanServer server = ManagementFactory.getPlatformMBeanServer();
        int read = 0;
        for (ObjectName name : server.queryNames(null, null)) {
            for (MBeanAttributeInfo attribute : server.getMBeanInfo(name).getAttributes()) {
                if (name.getDomain().equals("jdk.management.jfr") || attribute.getName().equals("Name")) continue;
                try {
                    server.getAttribute(name, attribute.getName());
                    read++;
                } catch (RuntimeMBeanException failure) {
                    if (!failure.getCause().getMessage().contains("not supported")) throw failure;
                }
            }
        }
        System.out.println("attributes: " + (read > 100));
    }

    public static void main(String[] args) throws Exception {
        memory();
        collectors();
        unloading();
        process();
        everyAttribute();
    }
}

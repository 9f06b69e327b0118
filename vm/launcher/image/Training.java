import java.io.*;
import java.lang.annotation.*;
import java.lang.invoke.*;
import java.lang.reflect.*;
import java.math.*;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.*;
import java.time.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
import java.util.concurrent.locks.*;
import java.util.function.*;
import java.util.jar.*;
import java.util.regex.*;
import java.util.stream.*;

/**
 * Touches the parts of the library that short programs commonly use, the commonest first. The build
 * records which classes and methods that takes, and the start-up image holds them ready.
 */
public class Training {
    enum Size { SMALL, LARGE }

    record Item(String name, int count, double price, Size size) {}

    @Retention(RetentionPolicy.RUNTIME)
    @interface Label {
        String value();
    }

    interface Greeter {
        String greet(String name);
    }

    private static final List<Object> results = new ArrayList<>();

    private int count;

    @Label("twice")
    public int twice(int number) {
        return 2 * number;
    }

    /** The argument is a folder for scratch files. */
    public static void main(String[] arguments) throws Throwable {
        System.out.println("Training the start-up image");
        strings();
        collections();
        jars(Path.of(arguments[0], "training.jar"));
        streams();
        text();
        files(Path.of(arguments[0]));
        reflection();
        handles();
        threads();
        numbersAndTimes();
    }

    private static void keep(Object... values) {
        results.add(Arrays.deepToString(values));
    }

    private static void strings() {
        String text = " a,B,c " + results.size() + 'x' + System.nanoTime() + Math.sqrt(2) + 1.5f;
        keep(text.trim().toUpperCase().toLowerCase(Locale.ROOT).replace("a", "é€").split(","),
                text.strip().repeat(2).substring(1).contains("B"), text.compareTo("b"),
                text.toCharArray(), text.isBlank(), text.equalsIgnoreCase("c"),
                String.join("-", "a", "b"), new StringBuilder(text).insert(0, 1).reverse(),
                new String(text.getBytes(StandardCharsets.UTF_8), StandardCharsets.US_ASCII),
                Integer.parseInt("12"), Long.parseLong("34"), Double.parseDouble("5.6"),
                Long.toHexString(255), Character.isLetterOrDigit('a'), System.getenv("HOME"));
        try {
            Size.valueOf("MEDIUM");
        } catch (IllegalArgumentException expected) {
            expected.printStackTrace(new PrintWriter(new StringWriter()));
        }
    }

    private static void collections() {
        List<Map<String, Integer>> maps = List.of(new HashMap<>(), new LinkedHashMap<>(),
                new TreeMap<>(), new ConcurrentHashMap<>(), new IdentityHashMap<>());
        for (Map<String, Integer> map : maps) {
            for (int number = 0; number < 20; number++) {
                map.merge("key" + number, number, Integer::sum);
                map.computeIfAbsent("other" + number, String::length);
            }
            map.remove("key1");
            map.forEach((key, value) -> map.getOrDefault(key, value));
            keep(map, map.keySet(), map.values(), map.containsKey("key2"), Map.copyOf(map));
        }
        List<Collection<Integer>> collections = List.of(new ArrayList<>(), new LinkedList<>(),
                new ArrayDeque<>(), new HashSet<>(), new LinkedHashSet<>(), new TreeSet<>(),
                new PriorityQueue<>(), new CopyOnWriteArrayList<>());
        for (Collection<Integer> collection : collections) {
            collection.addAll(Arrays.asList(3, 1, 2));
            collection.removeIf(number -> number > 2);
            List<Integer> sorted = new ArrayList<>(collection);
            Collections.sort(sorted);
            keep(collection, collection.contains(1), Collections.unmodifiableList(sorted));
        }
        int[] numbers = new Random(1).ints(100).toArray();
        Arrays.sort(numbers);
        keep(numbers, EnumSet.allOf(Size.class), new EnumMap<>(Map.of(Size.SMALL, 1)), new BitSet());
    }

    private static void jars(Path path) throws Exception {
        Manifest manifest = new Manifest();
        manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
        manifest.getMainAttributes().put(Attributes.Name.MAIN_CLASS, "Training");
        try (JarOutputStream jar = new JarOutputStream(Files.newOutputStream(path), manifest);
                InputStream bytes = Training.class.getResourceAsStream("Training.class")) {
            jar.putNextEntry(new JarEntry("Training.class"));
            bytes.transferTo(jar);
        }
        try (JarFile jar = new JarFile(path.toString());
                URLClassLoader loader = new URLClassLoader(new URL[] {path.toUri().toURL()}, null);
                InputStream resource = loader.getResourceAsStream("Training.class")) {
            keep(jar.getManifest().getMainAttributes().getValue("Main-Class"),
                    loader.loadClass("Training"), resource.readAllBytes().length,
                    ServiceLoader.load(Runnable.class, loader).findFirst());
        }
        Files.delete(path);
    }

    private static void streams() {
        List<Item> items = IntStream.range(0, 40)
                .mapToObj(n -> new Item("item" + n, n % 7, n / 2.0, Size.values()[n % 2])).toList();
        Comparator<Item> order = Comparator.comparingInt(Item::count).thenComparing(Item::name);
        keep(items.stream().filter(item -> item.count() > 1).sorted(order.reversed()).limit(3)
                        .map(Item::toString).collect(Collectors.joining(", ")),
                items.stream().collect(Collectors.groupingBy(Item::size, Collectors.counting())),
                items.stream().collect(Collectors.toMap(Item::name, Function.identity())),
                items.stream().flatMap(item -> Stream.of(item, item)).distinct()
                        .collect(Collectors.toList()),
                items.stream().mapToDouble(Item::price).sum(),
                items.stream().mapToLong(Item::count).max(),
                items.stream().mapToInt(Item::count).boxed().collect(Collectors.toSet()),
                items.stream().max(Comparator.comparingDouble(Item::price)).map(Item::name),
                items.stream().anyMatch(items.get(1)::equals), items.stream().skip(1).findFirst(),
                IntStream.rangeClosed(1, 5).map(n -> n * n).filter(n -> n > 1).sum(),
                "a\nb".lines().reduce("", String::concat), "ab".chars().count());
    }

    private static void text() {
        Matcher matcher = Pattern.compile("^(?<word>[a-z]+)\\s*(\\d{1,3}|\\w+?)(?:\\.|$)")
                .matcher("page 12.");
        keep(matcher.find(), matcher.group(1), matcher.group("word"), "a  b".split("\\s+"),
                "a1".replaceAll("[^a-z]", "$0"), "ab".matches("a.*"),
                String.format("%s %5d %,d %.2f %08x %-4s%n", "a", 1, 1000L, 0.5, 255, true),
                new Scanner("1 word").nextInt());
        new PrintStream(new ByteArrayOutputStream()).printf(Locale.ROOT, "%d%n", 1);
    }

    private static void files(Path folder) throws IOException {
        Path path = Files.createTempFile(folder, "training", ".txt");
        Files.write(path, List.of("a=1", "b=2"));
        Files.writeString(path, "c=3\n", StandardOpenOption.APPEND);
        try (Writer writer = new BufferedWriter(new FileWriter(path.toFile(), true));
                BufferedReader reader = new BufferedReader(new FileReader(path.toFile()));
                Stream<String> lines = Files.lines(path);
                Stream<Path> entries = Files.walk(folder, 1)) {
            writer.write("d=4\n");
            Properties properties = new Properties();
            properties.load(reader);
            keep(properties, reader.readLine(), lines.count(), entries.count(), Files.size(path),
                    Files.readAllLines(path), Files.readString(path), Files.exists(path));
        }
        Files.deleteIfExists(path);
    }

    private static void reflection() throws Exception {
        Training target = Training.class.getDeclaredConstructor().newInstance();
        Method method = Training.class.getMethod("twice", int.class);
        for (int call = 0; call < 20; call++) { // Enough to generate an accessor.
            method.invoke(target, call);
        }
        Field field = Training.class.getDeclaredField("count");
        field.setAccessible(true);
        field.set(target, 1);
        Greeter greeter = (Greeter) Proxy.newProxyInstance(Training.class.getClassLoader(),
                new Class<?>[] {Greeter.class}, (proxy, called, arguments) -> called.getName());
        keep(field.get(target), greeter.greet("you"), method.getAnnotation(Label.class).value(),
                Item.class.getRecordComponents(), Item.class.getDeclaredMethods(),
                Item.class.getSimpleName(), ArrayList.class.getGenericSuperclass());
    }

    private static void handles() throws Throwable {
        MethodHandles.Lookup lookup = MethodHandles.lookup();
        MethodHandle twice = lookup.findVirtual(Training.class, "twice",
                MethodType.methodType(int.class, int.class));
        VarHandle count = lookup.findVarHandle(Training.class, "count", int.class);
        keep(twice.bindTo(new Training()).invoke(1), count.compareAndSet(new Training(), 0, 1));
    }

    private static void threads() throws Exception {
        ExecutorService pool = Executors.newFixedThreadPool(2);
        CountDownLatch done = new CountDownLatch(1);
        Lock lock = new ReentrantLock();
        lock.lock();
        keep(pool.submit(new AtomicLong()::incrementAndGet).get(),
                CompletableFuture.runAsync(done::countDown, pool).thenApply(none -> 1).join(),
                done.await(1, TimeUnit.MINUTES), ThreadLocal.withInitial(() -> 1).get());
        lock.unlock();
        pool.shutdown();
        Runtime.getRuntime().addShutdownHook(new Thread(results::clear));
    }

    private static void numbersAndTimes() {
        keep(BigInteger.TEN.pow(30).mod(BigInteger.valueOf(97)), Math.random(),
                new BigDecimal("1.25").multiply(BigDecimal.TEN).setScale(1, RoundingMode.HALF_UP),
                Duration.between(Instant.EPOCH, Instant.now()), LocalDateTime.now().plusDays(1));
    }
}

import java.io.IOException;
import java.io.InputStream;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;

/**
 * Starts as a framework does: it finds 250 classes by name, and lists, finds, inspects and calls
 * each of their 5,000 methods once. Then it inflates 100 methods and makes 50 proxy classes. Each
 * step's milliseconds go to standard error. The classes are copies of one, with XX in each name
 * replaced.
 */
public class ReflectOnce extends ClassLoader implements InvocationHandler {
    @Retention(RetentionPolicy.RUNTIME)
    public @interface Route {
        String value();

        int cost() default 1;
    }

    public interface PortXX {
        int send(int x);

        String name();
    }

    public static class ServiceXX {
        int calls;

        @Route("/0") public int aXX0(int x) { return x + 0; }
        public long bXX0(long x, int y) { return x * y; }
        @Route(value = "/", cost = 0) public String cXX0(String s) { return s; }
        public static int dXX0() { return 0; }
        public void eXX0(Object o) { calls++; }
        @Route("/1") public int aXX1(int x) { return x + 1; }
        public long bXX1(long x, int y) { return x * y; }
        @Route(value = "/", cost = 1) public String cXX1(String s) { return s; }
        public static int dXX1() { return 1; }
        public void eXX1(Object o) { calls++; }
        @Route("/2") public int aXX2(int x) { return x + 2; }
        public long bXX2(long x, int y) { return x * y; }
        @Route(value = "/", cost = 2) public String cXX2(String s) { return s; }
        public static int dXX2() { return 2; }
        public void eXX2(Object o) { calls++; }
        @Route("/3") public int aXX3(int x) { return x + 3; }
        public long bXX3(long x, int y) { return x * y; }
        @Route(value = "/", cost = 3) public String cXX3(String s) { return s; }
        public static int dXX3() { return 3; }
        public void eXX3(Object o) { calls++; }
    }

    static final int CLASSES = 250;
    static final int INFLATED = 100;
    static final int PROXIES = 50;
    static final Map<Class<?>, Object> ARGUMENTS =
            Map.of(int.class, 3, long.class, 5L, String.class, "text", Object.class, "object");

    final Map<String, byte[]> files = new HashMap<>();
    final StringBuilder report = new StringBuilder();
    long checksum;
    long stepStart;

    String[] copy(String name, int count) throws IOException {
        String[] names = new String[count];
        try (InputStream in = ReflectOnce.class.getResourceAsStream(name.concat(".class"))) {
            String file = new String(in.readAllBytes(), StandardCharsets.ISO_8859_1);
            for (int i = 0; i < count; i++) {
                String mark = Integer.toString(36 + i, 36);
                names[i] = name.replace("XX", mark);
                files.put(names[i], file.replace("XX", mark).getBytes(StandardCharsets.ISO_8859_1));
            }
        }
        return names;
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        byte[] file = files.remove(name);
        return file != null ? defineClass(name, file, 0, file.length) : super.loadClass(name, resolve);
    }

    @Override
    public Object invoke(Object proxy, Method method, Object[] arguments) {
        return method.getName().length();
    }

    void call(Method method, Object receiver) throws ReflectiveOperationException {
        Class<?>[] types = method.getParameterTypes();
        Object[] arguments = new Object[types.length];
        for (int i = 0; i < types.length; i++) arguments[i] = ARGUMENTS.get(types[i]);
        Object result = method.invoke(receiver, arguments);
        checksum += result != null ? result.hashCode() : 1;
    }

    void endStep(String step) {
        report.append(step).append(' ').append((System.nanoTime() - stepStart) / 10_000 / 100.0).append('\n');
        stepStart = System.nanoTime();
    }

    void reflectOnce(String[] names) throws ReflectiveOperationException {
        Class<?>[] classes = new Class<?>[CLASSES];
        Method[][] methods = new Method[CLASSES][];
        stepStart = System.nanoTime();
        for (int i = 0; i < CLASSES; i++) classes[i] = Class.forName(names[i], true, this);
        endStep("forName");
        for (int i = 0; i < CLASSES; i++) methods[i] = classes[i].getDeclaredMethods();
        endStep("getDeclaredMethods");
        for (int i = 0; i < CLASSES; i++) {
            for (Method method : methods[i]) {
                checksum += classes[i].getMethod(method.getName(), method.getParameterTypes()).getModifiers();
            }
        }
        endStep("getMethod");
        for (Method[] ofClass : methods) {
            for (Method method : ofClass) {
                Route route = method.getAnnotation(Route.class);
                if (route != null) checksum += route.value().length() + route.cost();
            }
        }
        endStep("annotations");
        for (int i = 0; i < CLASSES; i++) {
            Object service = classes[i].getConstructor().newInstance();
            for (Method method : methods[i]) call(method, service);
        }
        endStep("invoke");
    }

    void inflate(String[] names) throws ReflectiveOperationException {
        for (int i = 0, done = 0; done < INFLATED; i++) {
            Class<?> type = Class.forName(names[i], true, this);
            Object service = type.getConstructor().newInstance();
            for (Method method : type.getDeclaredMethods()) {
                for (int round = 0; round < 20; round++) call(method, service);
                done++;
            }
        }
        endStep("inflation");
    }

    void makeProxies(String[] names) throws ReflectiveOperationException {
        for (String name : names) {
            Class<?> port = Class.forName(name, false, this);
            call(port.getMethod("send", int.class), Proxy.newProxyInstance(this, new Class<?>[] {port}, this));
        }
        endStep("proxies");
    }

    public static void main(String[] args) throws IOException, ReflectiveOperationException {
        ReflectOnce run = new ReflectOnce();
        String[] services = run.copy("ReflectOnce$ServiceXX", CLASSES);
        String[] ports = run.copy("ReflectOnce$PortXX", PROXIES);
        run.reflectOnce(services);
        run.inflate(services);
        run.makeProxies(ports);
        System.err.print(run.report);
        System.out.println(run.checksum);
    }
}

// options: -Djava.security.manager=allow
// A SecurityManager is enforced by stack inspection, in either tier, and a Subject is carried along.
import java.lang.invoke.*;
import java.security.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.function.Function;
import javax.security.auth.Subject;
import javax.security.auth.x500.X500Principal;

@SuppressWarnings("removal")
public class Permissions {
    // These three are loaded a second time, in a domain that has no permissions.
    public static class Guest implements Function<Callable<Object>, Object> {
        public Object apply(Callable<Object> action) {
            try {
                return action.call();
            } catch (Exception failure) {
                throw failure instanceof RuntimeException unchecked ? unchecked : new RuntimeException(failure);
            }
        }
    }

    public static class Tricks implements Function<String, Object> {
        public Object apply(String trick) {
            try {
                return switch (trick) {
                    case "privileged" -> AccessController.doPrivileged((PrivilegedAction<Object>) Permissions::secret);
                    case "reference" -> (Callable<Object>) System::getProperties;
                    case "handle" -> MethodHandles.lookup().findStatic(Permissions.class, "secret",
                        MethodType.methodType(Object.class)).invoke();
                    case "constant" -> sun.misc.Signal.class;
                    default -> Class.forName("sun.misc.Unsafe");
                };
            } catch (Throwable failure) {
                throw failure instanceof RuntimeException unchecked ? unchecked : new RuntimeException(failure);
            }
        }
    }

    public static class Heir implements sun.misc.SignalHandler {
        public void handle(sun.misc.Signal signal) {}
    }

    static class Sandbox extends ClassLoader {
        @SuppressWarnings("unchecked")
        <T> Function<T, Object> make(String name) throws Exception {
            byte[] bytes = getResourceAsStream(name + ".class").readAllBytes();
            ProtectionDomain powerless = new ProtectionDomain(null, new java.security.Permissions());
            return (Function<T, Object>) defineClass(name, bytes, 0, bytes.length, powerless).getConstructor().newInstance();
        }
    }

    public static Object secret() {
        return System.getProperty("user.home");
    }

    static Object privileged(AccessControlContext context) {
        return AccessController.doPrivileged((PrivilegedAction<Object>) Permissions::secret, context);
    }

    static Object onNewThread() throws Exception {
        FutureTask<Object> task = new FutureTask<>(Permissions::secret);
        new Thread(task).start();
        try {
            return task.get();
        } catch (ExecutionException failure) {
            throw (Exception) failure.getCause();
        }
    }

    static void attempt(String title, int times, Callable<Object> action) throws Exception {
        Set<String> outcomes = new TreeSet<>();
        for (int i = 0; i < times; i++) {
            try {
                action.call();
                outcomes.add("allowed");
            } catch (AccessControlException denied) {
                outcomes.add("denied " + denied.getPermission().getName());
            }
        }
        System.out.println(title + ": " + outcomes);
    }

    public static void main(String[] args) throws Exception {
        Subject subject = new Subject(true, Set.of(new X500Principal("CN=Ada")), Set.of(), Set.of());
        Set<Boolean> found = new HashSet<>();
        for (int i = 0; i < 3000; i++) {
            found.add(subject == Subject.doAs(subject,
                (PrivilegedAction<Subject>) () -> Subject.getSubject(AccessController.getContext())));
        }
        System.out.println("subject: " + found + ", outside: " + Subject.getSubject(AccessController.getContext()));

        Function<Callable<Object>, Object> guest = new Sandbox().make("Permissions$Guest");
        Function<String, Object> tricks = new Sandbox().make("Permissions$Tricks");
        Policy.setPolicy(new Policy() {
            public boolean implies(ProtectionDomain domain, Permission permission) {
                return true;  // A domain with static permissions never asks.
            }
        });
        System.setSecurityManager(new SecurityManager() {
            public void checkPackageAccess(String name) {
                if (!name.isEmpty()) super.checkPackageAccess(name);  // This resolves String.
            }
        });
        var guests = (AccessControlContext) guest.apply(AccessController::getContext);
        var hosts = AccessController.getContext();

        int hot = 3000;
        attempt("host", hot, Permissions::secret);
        attempt("under a guest", hot, () -> guest.apply(Permissions::secret));
        attempt("privileged under a guest", hot, () -> guest.apply(() -> privileged(null)));
        attempt("with the host's context", hot, () -> guest.apply(() -> privileged(hosts)));
        attempt("with the guest's context", hot, () -> privileged(guests));
        attempt("limited privilege", hot, () -> guest.apply(() -> AccessController.doPrivileged(
            (PrivilegedAction<Object>) Permissions::secret, null, new PropertyPermission("user.name", "read"))));
        attempt("guest's own privilege", hot, () -> tricks.apply("privileged"));
        attempt("guest's method reference", hot, (Callable<Object>) tricks.apply("reference"));
        attempt("guest's handle", 200, () -> tricks.apply("handle"));
        attempt("host's thread", 1, Permissions::onNewThread);
        attempt("guest's thread", 1, () -> guest.apply(Permissions::onNewThread));
        attempt("restricted constant", 2, () -> tricks.apply("constant"));
        attempt("restricted name", 2, () -> tricks.apply("name"));
        attempt("restricted supertype", 1, () -> new Sandbox().make("Permissions$Heir"));
        attempt("a restricted package's own classes", 1, () -> Security.getProvider("XMLDSig").getName());
    }
}

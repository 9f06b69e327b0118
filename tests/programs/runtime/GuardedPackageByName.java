// options: -Djava.security.manager=allow
// Checks that the application's loader guards a package when the library asks it for a class by name.
import java.lang.invoke.MethodType;

public class GuardedPackageByName {
    static void find(String name, ClassLoader loader) {
        try {
            System.out.println(MethodType.fromMethodDescriptorString("()L" + name + ";", loader));
        } catch (SecurityException e) {
            System.out.println(e.getMessage());
        }
    }

    @SuppressWarnings("removal")
    public static void main(String[] args) {
        ClassLoader application = ClassLoader.getSystemClassLoader(), platform = ClassLoader.getPlatformClassLoader();
        find("jdk/internal/misc/Signal", application);
        System.setSecurityManager(new SecurityManager());
        find("jdk/internal/misc/VM", application);
        find("java/util/BitSet", application);
        find("jdk/internal/misc/VM", platform);
    }
}

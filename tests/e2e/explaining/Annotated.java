// options: --add-exports=java.base/jdk.internal.vm.annotation=ALL-UNNAMED
import jdk.internal.vm.annotation.DontInline;
import jdk.internal.vm.annotation.ForceInline;
import jdk.internal.vm.annotation.Hidden;

public class Annotated {
    @DontInline static int tiny(int x) { return x + 1; }
    @ForceInline static int forced(int x) { return (x * 31 ^ x >>> 7) + (x * 17 ^ x >>> 3); }
    @Hidden static String top() { return new Throwable().getStackTrace()[0].getMethodName(); }

    static int both(int x) { return tiny(x) + forced(x); }

    public static void main(String[] args) {
        for (int i = 0; i < 10_000; i++) {
            both(i);
        }
        System.out.println(top());
    }
}

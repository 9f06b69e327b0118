import java.lang.invoke.MethodHandles;
import java.util.Arrays;

/** Offers one loader a hundred megabytes of duplicate and malformed classes, and counts the refusals. */
public class RefusedClasses {
    static class Large { static final String TEXT = RefusedClasses.TEXT; }

    static final String TEN = "0123456789", HUNDRED = TEN + TEN + TEN + TEN + TEN + TEN + TEN + TEN + TEN + TEN,
        THOUSAND = HUNDRED + HUNDRED + HUNDRED + HUNDRED + HUNDRED + HUNDRED + HUNDRED + HUNDRED + HUNDRED + HUNDRED,
        TEXT = THOUSAND + THOUSAND + THOUSAND + THOUSAND + THOUSAND + THOUSAND + THOUSAND + THOUSAND;

    public static void main(String[] args) throws Exception {
        byte[] duplicate = Large.class.getResourceAsStream("RefusedClasses$Large.class").readAllBytes();
        byte[] malformed = Arrays.copyOf(duplicate, duplicate.length + 1);
        int refused = 0;
        for (int i = 0; i < 12_000; i++) {
            try {
                MethodHandles.lookup().defineClass(i % 2 == 0 ? duplicate : malformed);
            } catch (LinkageError e) {
                refused++;
            }
        }
        System.out.println(refused);
    }
}

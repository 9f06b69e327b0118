// The compiler inlines calls within inlined calls, down to -XX:MaxInlineLevel. A refusal names the
// flag that caused it, the limit, and what was measured.
//
// $ build/bin/tazza @samples/explain.args build/samples/DepthLimit.class
// > DepthLimit::fifth ... inline (hot)
//
// $ build/bin/tazza @samples/explain.args -XX:MaxInlineLevel=2 build/samples/DepthLimit.class
// > inlining too deep; static binding; measured 3, limit -XX:MaxInlineLevel=2
package samples;

public class DepthLimit {
    static int first(int x) { return second(x * 3 + 1) ^ x; }
    static int second(int x) { return third(x * 3 + 2) ^ x; }
    static int third(int x) { return fourth(x * 3 + 3) ^ x; }
    static int fourth(int x) { return fifth(x * 3 + 4) ^ x; }
    static int fifth(int x) { return (x * 3 + 5) ^ x; }

    public static void main(String[] args) {
        long sum = 0;
        for (int i = 0; i < 10_000; i++) {
            sum += first(i);
        }
        System.out.println(sum);
    }
}

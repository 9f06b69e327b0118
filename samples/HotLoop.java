// A method that is called once never gets hot by its calls. So loops count too: the compiler makes
// code that starts at the loop's head, and the interpreter jumps into it in mid-run. This is
// on-stack replacement (OSR), marked % in the log. Without it this program is never compiled.
//
// $ build/bin/tazza --compare @samples/explain.args build/samples/HotLoop.class
// > % ... HotLoop::main @ 
// > speed-up
//
// $ build/bin/tazza --compare -XX:-UseOnStackReplacement build/samples/HotLoop.class
// > speed-up
package samples;

public class HotLoop {
    public static void main(String[] args) {
        long state = 1;
        for (int i = 0; i < 30_000_000; i++) {
            state = state * 6364136223846793005L + i;
        }
        System.out.println(state);
    }
}

// Each call site remembers the receiver classes that it has seen, with their targets. This inline
// cache starts empty; it is monomorphic with one class, polymorphic with a few, and megamorphic once
// more have come than it holds. It doubles as the compiler's profile, so the log shows its state.
// Here it holds two classes.
//
// $ build/bin/tazza @samples/explain.args -XX:TypeProfileWidth=2 build/samples/InlineCaches.class
// > InlineCaches::monomorphic
// > Piano::note ... type guard, a miss deoptimises
// > InlineCaches::polymorphic
// > type guard, a miss deoptimises
// > type guard, a miss deoptimises
// > InlineCaches::megamorphic
// > virtual call; itable
package samples;

public class InlineCaches {
    interface Instrument { int note(); }
    static class Piano implements Instrument { @Override public int note() { return 1; } }
    static class Flute implements Instrument { @Override public int note() { return 2; } }
    static class Cello implements Instrument { @Override public int note() { return 3; } }
    static class Organ implements Instrument { @Override public int note() { return 4; } }

    static int monomorphic(Instrument instrument) { return instrument.note(); }
    static int polymorphic(Instrument instrument) { return instrument.note(); }
    static int megamorphic(Instrument instrument) { return instrument.note(); }

    public static void main(String[] args) {
        Instrument[] band = {new Piano(), new Flute(), new Cello(), new Organ()};
        long sum = 0;
        for (int i = 0; i < 10_000; i++) {
            sum += monomorphic(band[0]) + polymorphic(band[i % 2]) + megamorphic(band[i % 4]);
        }
        System.out.println(sum);
    }
}

// If a site's profile holds every class that came, the compiled code has no call for other classes:
// it bets that none will come. When one does, the code deoptimises, the interpreter finishes the
// call and records the class, and the next compile allows for it.
//
// $ build/bin/tazza @samples/explain.args build/samples/UnseenReceiver.class
// > Dog::legs ... a miss deoptimises
// > a spider arrives
// > made not entrant: unseen receiver (samples.UnseenReceiver$Spider)
// > Spider::legs ... type guard
package samples;

public class UnseenReceiver {
    abstract static class Animal { abstract int legs(); }
    static class Dog extends Animal { @Override int legs() { return 4; } }
    static class Spider extends Animal { @Override int legs() { return 8; } }

    static int shoes(Animal animal) {
        return animal.legs() / 2;
    }

    static long shoeMany(Animal animal) {
        long pairs = 0;
        for (int i = 0; i < 10_000; i++) {
            pairs += shoes(animal);
        }
        return pairs;
    }

    public static void main(String[] args) {
        // Both classes are loaded from the start, so only the profile can narrow the call.
        Animal dog = new Dog();
        Animal spider = new Spider();
        System.out.println(shoeMany(dog));
        System.out.println("a spider arrives");
        System.out.println(shoeMany(spider));
    }
}

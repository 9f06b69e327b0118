// javac chooses among overloads, by the declared types of the arguments, and writes its choice into
// the call. The JVM chooses among overrides, by the class of the receiver, each time the call runs.
//
// $ build/bin/tazza build/samples/OverloadOrOverride.class
// > Vet greets an animal
// > Vet greets a cat
// > Keeper greets an animal
package samples;

public class OverloadOrOverride {
    static class Animal {}
    static class Cat extends Animal {}

    static class Keeper {
        String greet(Animal animal) { return "Keeper greets an animal"; }
        String greet(Cat cat) { return "Keeper greets a cat"; }
    }

    static class Vet extends Keeper {
        @Override String greet(Animal animal) { return "Vet greets an animal"; }
        @Override String greet(Cat cat) { return "Vet greets a cat"; }
    }

    public static void main(String[] args) {
        Keeper keeper = new Vet();
        Animal animal = new Cat();
        // The receiver's class counts, and the argument's does not.
        System.out.println(keeper.greet(animal));
        // A cast changes the declared type, and so the overload.
        System.out.println(keeper.greet((Cat) animal));
        System.out.println(new Keeper().greet(animal));
    }
}

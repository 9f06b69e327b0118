// A class that a site has never seen comes after the site is compiled. Given the argument "rare",
// a third class comes now and then before that, which a profile two classes wide cannot hold.
public class InlineUnseenReceiver {
    abstract static class Note { abstract int pitch(); }
    static class Do extends Note { @Override int pitch() { return 262; } }
    static class Re extends Note { @Override int pitch() { return 294; } }
    static class Mi extends Note { @Override int pitch() { return 330; } }
    static class Fa extends Note { @Override int pitch() { return 349; } }

    static int play(Note note) {
        return note.pitch();
    }

    public static void main(String[] args) {
        Note[] notes = { new Do(), new Re(), new Mi(), new Fa() };
        boolean rare = args.length > 0 && args[0].equals("rare");
        long total = 0;
        for (int i = 0; i < 50_000; i++) {
            total += play(notes[rare && i % 50 == 49 ? 2 : i % 2]);
        }
        System.out.println("new receiver");
        System.out.println(total + play(notes[3]));
    }
}

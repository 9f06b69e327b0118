// javac refuses a class that inherits two defaults, so the second gets its name as it loads.
public class Conflict {
    public interface Lamp { default String glow() { return "lamp"; } }
    public interface Torch { default String gl0w() { return "torch"; } }
    public static class Both implements Lamp, Torch {}

    public static void main(String[] args) throws Exception {
        RenamingLoader loader = new RenamingLoader("gl0w", "glow");
        loader.define("Conflict$Torch");
        Lamp lamp = (Lamp) loader.define("Conflict$Both").getConstructor().newInstance();
        try {
            lamp.glow();
        } catch (IncompatibleClassChangeError e) {
            System.out.println(e);
        }
    }
}

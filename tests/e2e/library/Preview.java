// Patterns in a switch are a preview feature of Java 17.
public class Preview {
    public static void main(String[] args) {
        Object value = 4;
        System.out.println(switch (value) {
            case String text -> "text " + text;
            case Integer number -> "number " + number;
            default -> "other";
        });
    }
}

// Rhino compiles a JavaScript program to bytecode and runs it.
// jars: /usr/share/java/rhino.jar
// arguments: {dir}/maze.js
public class Rhino {
    public static void main(String[] args) {
        org.mozilla.javascript.tools.shell.Main.main(
                new String[] {"-version", "200", "-opt", "9", args[0]});
    }
}

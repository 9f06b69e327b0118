// Goes to whichever limit its first argument names.
import java.io.*;
import java.util.*;
import java.util.concurrent.Semaphore;

public class Strain extends ClassLoader {
    /** A public class or interface. Its one method, if there is code, is `public static void run()`. */
    static byte[] classFile(String name, String parent, boolean isInterface, int locals, byte[] code)
            throws IOException {
        var bytes = new ByteArrayOutputStream();
        var out = new DataOutputStream(bytes);
        out.writeInt(0xcafebabe);
        out.writeInt(61);
        String[] texts = {name, parent, "java/lang/Object", "run", "()V", "Code", "java/lang/System", "gc"};
        out.writeShort(15);
        for (String text : texts) {
            out.write(1);
            out.writeUTF(text);
        }
        // From 9: the three classes, System, the name and type of gc, and System.gc.
        out.write(new byte[] {7, 0, 1, 7, 0, 2, 7, 0, 3, 7, 0, 7, 12, 0, 8, 0, 5, 10, 0, 12, 0, 13});
        for (int word : isInterface ? new int[] {0x601, 9, 11, 1, 10, 0} : new int[] {1, 9, 10, 0, 0}) {
            out.writeShort(word);
        }
        if (code != null) {
            for (int word : new int[] {1, 9, 4, 5, 1, 6}) out.writeShort(word);
            out.writeInt(code.length + 12);
            out.writeInt(1 << 16 | locals);
            out.writeInt(code.length);
            out.write(code);
            out.writeInt(0);
        } else {
            out.writeShort(0);
        }
        out.writeShort(0);
        return bytes.toByteArray();
    }

    boolean makesInterfaces;

    /** Level5 extends Level4, and so on down to Level0. */
    @Override
    protected Class<?> findClass(String name) {
        int level = Integer.parseInt(name.substring("Level".length()));
        String root = makesInterfaces ? "java/io/Serializable" : "java/lang/Object";
        try {
            byte[] bytes = classFile(name, level > 0 ? "Level" + (level - 1) : root, makesInterfaces, 0, null);
            return defineClass(name, bytes, 0, bytes.length);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static void hierarchy(int depth, boolean ofInterfaces) throws Exception {
        Strain loader = new Strain();
        loader.makesInterfaces = ofInterfaces;
        try {
            loader.loadClass("Level" + depth);
        } catch (StackOverflowError e) {
            System.out.println("too deep at once");
        }
        for (int level = 0; level < depth; level++) loader.loadClass("Level" + level);
        Class<?> top = loader.loadClass("Level0"), bottom = Class.forName("Level" + depth, true, loader);
        System.gc();
        System.out.println(top.isAssignableFrom(bottom) + " " + bottom.isAssignableFrom(top));
    }

    /** A method that stores into its first local again and again, and then collects. */
    static void locals(int count, int stores) throws Exception {
        var code = new ByteArrayOutputStream();
        for (int store = 0; store < stores; store++) code.write(new byte[] {0x04, 0x3b});
        code.write(new byte[] {(byte) 0xb8, 0, 14, (byte) 0xb1});
        byte[] bytes = classFile("Wide", "java/lang/Object", false, count, code.toByteArray());
        try {
            new Strain().defineClass("Wide", bytes, 0, bytes.length).getMethod("run").invoke(null);
            System.out.println("ran");
        } catch (java.lang.reflect.InvocationTargetException e) {
            System.out.println(e.getCause());
        }
    }

    static void threads(int most) throws Exception {
        for (int round = 0; round < 2; round++) {
            Semaphore gate = new Semaphore(0);
            List<Thread> started = new ArrayList<>();
            try {
                while (started.size() < most) {
                    Thread thread = new Thread(gate::acquireUninterruptibly);
                    thread.start();
                    started.add(thread);
                }
            } catch (OutOfMemoryError e) {
                System.out.println((started.isEmpty() ? "none started: " : "") + e.getMessage());
            }
            gate.release(most);
            for (Thread thread : started) thread.join();
        }
    }

    static void manyMethods() {
        long sum = 0;
        for (int i = 0; i < 2000; i++) sum += String.format("%5d %s", i, List.of(i)).matches(".*7.*") ? i : 0;
        System.out.println(sum);
    }

    public static void main(String[] arguments) throws Exception {
        int size = arguments.length > 1 ? Integer.parseInt(arguments[1]) : 0;
        switch (arguments[0]) {
            case "classes" -> hierarchy(size, false);
            case "interfaces" -> hierarchy(size, true);
            case "locals" -> locals(size, Integer.parseInt(arguments[2]));
            case "threads" -> threads(size);
            default -> manyMethods();
        }
    }
}

// Checks the errors, with their messages, of classes that javac would refuse to write.
import java.io.*;
import java.lang.reflect.InvocationTargetException;
import java.util.*;

public class LinkingErrors {
    static final int PUBLIC = 1, PRIVATE = 2, PROTECTED = 4, STATIC = 8, FINAL = 0x10, ABSTRACT = 0x400, INTERFACE = 0x600;
    static final int GETSTATIC = 178, VIRTUAL = 182, SPECIAL = 183, CALL_STATIC = 184, CALL_INTERFACE = 185;
    static final String OBJECT = "java/lang/Object", TEXT = "()Ljava/lang/String;";

    /** A class file under construction. Every method that it is given returns a String. */
    static class Builder {
        final ByteArrayOutputStream pool = new ByteArrayOutputStream(), methods = new ByteArrayOutputStream();
        final String name, superName;
        final String[] interfaces;
        final int access;
        int poolCount = 1, methodCount, fieldAccess = -1, version = 61;
        String permitted;

        Builder(int access, String name, String superName, String... interfaces) {
            this.access = access;
            this.name = name;
            this.superName = superName;
            this.interfaces = interfaces;
            if ((access & INTERFACE) != INTERFACE) {
                int constructor = member(10, superName, "<init>", "()V");
                method(PUBLIC, "<init>", "()V", 42, SPECIAL, constructor >> 8, constructor, 177);
            }
        }

        static void shorts(ByteArrayOutputStream out, int... values) { for (int v : values) { out.write(v >> 8); out.write(v); } }
        int entry(int tag, int... operands) { pool.write(tag); shorts(pool, operands); return poolCount++; }
        int utf8(String text) { int index = entry(1, text.length()); pool.writeBytes(text.getBytes()); return index; }
        int type(String name) { return entry(7, utf8(name)); }
        int member(int tag, String owner, String name, String type) { return entry(tag, type(owner), entry(12, utf8(name), utf8(type))); }

        Builder method(int access, String name, String type, int... code) {
            methodCount++;
            shorts(methods, access, utf8(name), utf8(type), code.length == 0 ? 0 : 1);
            if (code.length != 0) {
                shorts(methods, utf8("Code"), 0, 12 + code.length, 2, 1, 0, code.length);
                for (int b : code) methods.write(b);
                shorts(methods, 0, 0);
            }
            return this;
        }
        /** Declares m, which returns the class's name. */
        Builder m(int access) {
            if ((access & ABSTRACT) != 0) return method(access, "m", TEXT);
            int text = entry(8, utf8(name));
            return method(access, "m", TEXT, 19, text >> 8, text, 176);
        }
        /** Declares a method that returns owner.m(), on `this` if it needs a receiver. */
        Builder calls(String caller, int opcode, int tag, String owner) {
            int target = member(tag, owner, "m", opcode == GETSTATIC ? "Ljava/lang/String;" : TEXT);
            int extra = opcode == CALL_INTERFACE ? 1 : 0; // The count of arguments, or a nop.
            return method(PUBLIC, caller, TEXT, 42, opcode, target >> 8, target, extra, 0, 176);
        }
        Builder runs(int opcode, int tag, String owner) { return calls("run", opcode, tag, owner); }
        Builder field(int access) { fieldAccess = access; return this; }
        Builder version(int major) { version = major; return this; }
        Builder permits(String name) { permitted = name; return this; }

        byte[] bytes() {
            ByteArrayOutputStream rest = new ByteArrayOutputStream(), file = new ByteArrayOutputStream();
            shorts(rest, access, type(name), type(superName), interfaces.length);
            for (String each : interfaces) shorts(rest, type(each));
            if (fieldAccess < 0) shorts(rest, 0); else shorts(rest, 1, fieldAccess, utf8("m"), utf8("Ljava/lang/String;"), 0);
            shorts(rest, methodCount);
            rest.writeBytes(methods.toByteArray());
            if (permitted == null) shorts(rest, 0); else shorts(rest, 1, utf8("PermittedSubclasses"), 0, 4, 1, type(permitted));
            shorts(file, 0xCAFE, 0xBABE, 0, version, poolCount);
            file.writeBytes(pool.toByteArray());
            file.writeBytes(rest.toByteArray());
            return file.toByteArray();
        }
    }

    static Builder type(String name, String superName, String... interfaces) { return new Builder(PUBLIC, name, superName, interfaces); }
    static Builder face(String name, String... interfaces) { return new Builder(PUBLIC | INTERFACE, name, OBJECT, interfaces); }

    /** Loads the classes in a fresh loader, makes an instance of the last and calls its run method. */
    static void check(String title, Builder... classes) {
        ClassLoader loader = new ClassLoader("test", null) {
            @Override protected Class<?> findClass(String name) throws ClassNotFoundException {
                for (Builder each : classes) {
                    if (!each.name.equals(name.replace('.', '/'))) continue;
                    byte[] bytes = each.bytes();
                    return defineClass(name, bytes, 0, bytes.length);
                }
                throw new ClassNotFoundException(name);
            }
        };
        Object outcome;
        try {
            Class<?> last = Class.forName(classes[classes.length - 1].name.replace('/', '.'), true, loader);
            outcome = last.getMethod("run").invoke(last.getConstructor().newInstance());
        } catch (InvocationTargetException e) {
            outcome = e.getCause();
        } catch (Throwable t) {
            outcome = t;
        }
        System.out.println(title + ": " + outcome.toString().replaceAll("@(0x)?[0-9a-f]+", "@"));
    }

    static void supertypes() {
        check("circular", type("A", "B"), type("B", "A"));
        check("circular interface", face("I", "J"), face("J", "I"), type("A", OBJECT, "I"));
        check("absent superclass", type("A", "p/Gone"));
        check("extends interface", face("I"), type("A", "I"));
        check("implements class", type("B", OBJECT), type("A", OBJECT, "B"));
        check("extends final", type("A", "java/lang/String"));
        check("overrides final", type("B", OBJECT).m(PUBLIC | FINAL), type("A", "B").m(PUBLIC));
        check("extends sealed", type("B", OBJECT).permits("C"), type("A", "B"));
        check("implements sealed", face("I").permits("C"), type("A", OBJECT, "I"));
        check("permitted", type("B", OBJECT).permits("A").m(PUBLIC), type("A", "B").runs(VIRTUAL, 10, "B"));
        check("hidden superclass", new Builder(0, "p/B", OBJECT), type("A", "p/B"));
        check("hidden interface", new Builder(INTERFACE, "p/I", OBJECT), type("A", OBJECT, "p/I"));
        check("unexported superclass", type("A", "jdk/internal/loader/Resource"));
        check("unexported interface", type("A", OBJECT, "sun/nio/ch/Interruptible"));
    }

    static void access() {
        check("hidden class", new Builder(0, "p/B", OBJECT).m(PUBLIC | STATIC), type("A", OBJECT).runs(CALL_STATIC, 10, "p/B"));
        check("unexported class", type("A", OBJECT).runs(CALL_STATIC, 10, "jdk/internal/misc/VM"));
        for (int access : new int[] {PUBLIC, PROTECTED, 0, PRIVATE}) {
            for (String superName : List.of(OBJECT, "p/B")) {
                check("method " + access, type("p/B", OBJECT).m(access | STATIC), type("A", superName).runs(CALL_STATIC, 10, "p/B"));
            }
            if (access != PUBLIC) check("field " + access, type("p/B", OBJECT).field(access | STATIC), type("A", OBJECT).runs(GETSTATIC, 9, "p/B"));
        }
    }

    static void resolution() {
        check("no method", type("A", OBJECT).runs(VIRTUAL, 10, "A"));
        check("no field", type("A", OBJECT).runs(GETSTATIC, 9, "A"));
        check("interface as class", face("I").m(PUBLIC), type("A", OBJECT, "I").runs(VIRTUAL, 10, "I"));
        check("class as interface", type("A", OBJECT).m(PUBLIC).runs(CALL_INTERFACE, 11, "A"));
        check("static of class as interface", type("A", OBJECT).m(PUBLIC | STATIC).runs(CALL_STATIC, 11, "A"));
        check("static of interface is not inherited", face("I").m(PUBLIC | STATIC), type("A", OBJECT, "I").runs(CALL_STATIC, 10, "A"));
    }

    static void selection() {
        check("abstract", new Builder(PUBLIC | ABSTRACT, "B", OBJECT).m(PUBLIC | ABSTRACT), type("A", "B").runs(VIRTUAL, 10, "B"));
        check("abstract again", type("C", OBJECT).m(PUBLIC), new Builder(PUBLIC | ABSTRACT, "B", "C").m(PUBLIC | ABSTRACT), type("A", "B").runs(VIRTUAL, 10, "C"));
        check("not implemented", face("I").m(PUBLIC), type("A", OBJECT).runs(CALL_INTERFACE, 11, "I"));
        check("not public", face("I").m(PUBLIC | ABSTRACT), type("A", OBJECT, "I").m(0).runs(CALL_INTERFACE, 11, "I"));
        check("conflict", face("p/I").m(PUBLIC), face("J").m(PUBLIC), type("A", OBJECT, "p/I", "J").runs(VIRTUAL, 10, "A"));
        check("one default among abstract", face("I").m(PUBLIC | ABSTRACT), face("J").m(PUBLIC), type("A", OBJECT, "I", "J").runs(CALL_INTERFACE, 11, "I"));
        check("private does not override", type("B", OBJECT).m(PUBLIC), type("A", "B").m(PRIVATE).runs(VIRTUAL, 10, "B"));
        check("static does not override", type("B", OBJECT).m(PUBLIC), type("A", "B").m(PUBLIC | STATIC).runs(VIRTUAL, 10, "B"));
        check("super call skips to the parent", type("C", OBJECT).m(PUBLIC), type("B", "C").m(PUBLIC), type("A", "B").m(PUBLIC).runs(SPECIAL, 10, "C"));
        check("super call of a default", face("I").m(PUBLIC), type("B", OBJECT, "I"), type("A", "B").m(PUBLIC).runs(SPECIAL, 10, "B"));
        check("super call of an abstract", new Builder(PUBLIC | ABSTRACT, "B", OBJECT).m(PUBLIC | ABSTRACT), type("A", "B").runs(SPECIAL, 10, "B"));

        // In each chain the first class calls its own package-private m.
        check("other package", type("p/C", OBJECT).m(0).runs(VIRTUAL, 10, "p/C"), type("q/B", "p/C").m(PUBLIC));
        check("back in the package", type("p/C", OBJECT).m(0).runs(VIRTUAL, 10, "p/C"), type("q/B", "p/C").m(0), type("p/A", "q/B").m(0));
        check("through a public override", type("p/C", OBJECT).m(0).runs(VIRTUAL, 10, "p/C"), type("p/B", "p/C").m(PUBLIC), type("q/A", "p/B").m(PUBLIC));
        check("final in another package", type("p/C", OBJECT).m(FINAL).runs(VIRTUAL, 10, "p/C"), type("q/B", "p/C").m(PUBLIC));
        check("narrowed, then overridden from outside", type("p/C", OBJECT).m(PUBLIC), type("p/B", "p/C").m(0).runs(VIRTUAL, 10, "p/B"), type("q/A", "p/B").m(PUBLIC));
        for (int version : new int[] {50, 51}) {
            check("past a narrowed one, version " + version, type("p/C", OBJECT).m(PUBLIC).runs(VIRTUAL, 10, "p/C"), type("p/B", "p/C").m(0), type("q/A", "p/B").m(PUBLIC).version(version));
        }
    }

    public static void main(String[] args) {
        supertypes();
        access();
        resolution();
        selection();
    }
}

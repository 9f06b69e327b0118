import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;

/** Defines its own copies of classes, with some texts replaced by others of the same length. */
class RenamingLoader extends ClassLoader {
    private final String[] pairs;

    RenamingLoader(String... pairs) { this.pairs = pairs; }

    Class<?> define(String name) throws IOException {
        String file = new String(getResourceAsStream(name + ".class").readAllBytes(), ISO_8859_1);
        for (int i = 0; i < pairs.length; i += 2) {
            file = file.replace(pairs[i], pairs[i + 1]);
        }
        return defineClass(null, file.getBytes(ISO_8859_1), 0, file.length());
    }
}

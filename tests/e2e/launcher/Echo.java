package tools;

import java.io.FileInputStream;
import java.io.IOException;

/** Copies a file, or standard input, to standard output. */
public class Echo {
    public static void main(String[] args) throws IOException {
        (args.length > 0 ? new FileInputStream(args[0]) : System.in).transferTo(System.out);
        System.out.flush();
    }
}

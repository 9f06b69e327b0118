package tools;

import java.util.Arrays;

/** Prints what the command line gave it. */
public class Show {
    public static void main(String[] args) {
        boolean assertions = false;
        assert assertions = true;
        System.out.println("arguments " + Arrays.toString(args));
        System.out.println("colour " + System.getProperty("colour"));
        System.out.println("assertions " + assertions);
    }
}

package tools;

/** Prints whether java.lang is open to it. */
public class Pry {
    public static void main(String[] args) throws NoSuchFieldException {
        System.out.println(String.class.getDeclaredField("value").trySetAccessible());
    }
}

// Checks finalization: once for each object, clones too, after weak and before phantom references.
import java.lang.ref.*;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;

@SuppressWarnings("deprecation")
public class Finalizers {
    static final AtomicInteger FINALIZED = new AtomicInteger();
    static volatile Phoenix revived;
    static Object garbage;

    static class Counted implements Cloneable {
        Counted partner;
        @Override protected void finalize() { FINALIZED.incrementAndGet(); }
        @Override public Object clone() throws CloneNotSupportedException { return super.clone(); }
    }
    static class Failing extends Counted {
        @Override protected void finalize() { super.finalize(); throw new IllegalStateException(); }
    }
    static class Phoenix extends Counted {
        final int[] payload = {4, 2};
        @Override protected void finalize() { super.finalize(); revived = this; }
    }

    static boolean eventually(BooleanSupplier done) throws InterruptedException {
        for (int i = 0; i < 500 && !done.getAsBoolean(); i++) { System.gc(); Thread.sleep(5); }
        return done.getAsBoolean();
    }

    static void dropSome() throws Exception {
        Counted first = new Counted(), second = new Failing();
        first.partner = second;
        second.partner = first;
        first.clone();
    }

    static Reference<?>[] dropPhoenix() {
        Phoenix phoenix = new Phoenix();
        return new Reference<?>[] {new WeakReference<>(phoenix), new PhantomReference<>(phoenix, null)};
    }

    public static void main(String[] args) throws Exception {
        dropSome();
        System.out.println("cycle and clone " + eventually(() -> FINALIZED.get() == 3));

        Reference<?>[] references = dropPhoenix();
        System.out.println("revived " + eventually(() -> revived != null) + " " + revived.payload[0] + revived.payload[1]);
        System.out.println("weak cleared " + references[0].refersTo(null) + ", phantom cleared " + references[1].refersTo(null));
        revived = null;
        System.out.println("phantom cleared " + eventually(() -> references[1].refersTo(null)));
        System.out.println("finalized " + FINALIZED + ", revived again " + (revived != null));

        dropSome();
        for (int i = 0; i < 20_000_000 && FINALIZED.get() < 7; i++) garbage = new byte[1000];
        System.out.println("by allocation alone " + FINALIZED);
    }
}

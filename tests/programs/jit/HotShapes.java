// Optimisations that only hot loops and very hot methods get: tests/e2e/hot_code_test.py reads their graphs.
// After the warm-up, `surprise` breaks each speculation while the compiled frame has work in hand.
public class HotShapes {
    static final class Account {
        long balance;
        int rate = 3;

        synchronized long add(int amount) { return amount < 0 ? rare(this) : (balance += amount); }
        synchronized long addTwice(int amount) { return add(1) + add(amount); }
        synchronized long addTo(Account other, int amount) { return other.add(amount); }
    }

    static long rare(Account account) { return Thread.holdsLock(account) ? -1 : -2; }

    static void carried(Account a, int[] data) { for (int value : data) a.balance += 1000 / value; }
    static void notCarried(Account a, Account b, int[] data) { for (int value : data) { a.balance += value; b.balance ^= value; } }

    static long nestedLock(Account a, int amount) { return a.addTwice(amount); }
    static long otherLock(Account a, Account b) { return a.addTo(b, 1); }

    static void declaredArray(Object[] objects, Object value) { objects[0] = value; }
    static void narrowerArray(Object[] objects, Object value) { objects[0] = value; }

    static long setUpOnce(int[] data, boolean first) {
        long sum = 0;
        for (int value : data) sum += first && sum == 0 ? value / (data.length - 7) + 1 : value;
        return sum;
    }
    static long oftenRare(int[] data) {
        long sum = 0;
        for (int value : data) sum += value % 32 == 0 ? value / (data.length - 7) : value;
        return sum;
    }

    // The account is null whenever the loop does not run, so its check cannot go before the loop.
    static long peeled(Account a, int n) {
        long sum = n;
        for (int i = 0; i < n; i++) sum = sum * a.rate + i;
        return sum;
    }

    static Account findOrNull(int x) { return (x & 1) == 0 ? null : new Account(); }
    static int threadedObject(int x) { Account found = findOrNull(x); return found != null ? found.rate : 0; }
    static Account usedAfterMerge(int x) { Account found = findOrNull(x); if (found != null) found.rate++; return found; }

    static int mix(int x) {
        x = (x ^ x >>> 3) * 11 + (x << 5 ^ x >>> 7) * 13 + (x ^ x << 9) * 19 + (x >>> 11 ^ x << 2) * 23;
        return (x ^ x >>> 4) * 29 + (x << 6 ^ x >>> 8) * 37 + (x ^ x << 10) * 41 + (x >>> 12 ^ x << 1) * 43;
    }
    static int fourMixes(int x) { return mix(mix(mix(mix(x)))); }
    static int veryHot(int x) { return fourMixes(fourMixes(fourMixes(fourMixes(fourMixes(fourMixes(x)))))); }
    static int merelyHot(int x) { return fourMixes(fourMixes(fourMixes(fourMixes(fourMixes(fourMixes(x)))))); }

    static long warmUp(int i, Account a, Account b, int[] data) {
        carried(a, data);
        notCarried(a, b, data);
        declaredArray(new Object[1], a);
        narrowerArray(new Account[1], a);
        return nestedLock(a, i) + otherLock(a, b) + setUpOnce(data, i == 0) + oftenRare(data) + merelyHot(i)
            + threadedObject(i) + (usedAfterMerge(i) == null ? 1 : 0) + (i % 8 == 7 ? peeled(null, 0) : peeled(a, 50));
    }

    static void surprise(Account a, int[] data) {
        System.out.println("lock " + nestedLock(a, -1) + " " + Thread.holdsLock(a));
        System.out.println("set up again " + setUpOnce(data, true));
        try {
            declaredArray(new String[1], a);
        } catch (ArrayStoreException e) {
            System.out.println("store " + e.getMessage());
        }
        try {
            data[40] = 0;
            carried(a, data);
        } catch (ArithmeticException e) {
            System.out.println("carried " + a.balance);
        }
    }

    public static void main(String[] args) {
        Account a = new Account(), b = new Account();
        int[] data = new int[100];
        java.util.Arrays.setAll(data, i -> i + 1);
        long sum = 0;
        for (int i = 0; i < 6000; i++) sum += warmUp(i, a, b, data);
        for (int i = 0; i < 310_000; i++) sum += veryHot(i);
        System.out.println("warm " + sum + " " + a.balance + " " + b.balance);
        surprise(a, data);
    }
}

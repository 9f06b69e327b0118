// A value that a branch leaves on the stack is stored just before a call's receiver takes its place.
public class ChainedMoves {
    final int base;

    ChainedMoves(int base) { this.base = base; }

    int offset(int amount) { return base + amount; }

    int choose(boolean large) {
        int amount = large ? 11 : 10;
        return offset(amount);
    }

    public static void main(String[] args) {
        ChainedMoves moves = new ChainedMoves(100);
        long sum = 0;
        for (int i = 0; i < 300_000; i++) sum += moves.choose(i % 3 == 0);
        System.out.println(sum);
    }
}

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Text and sorted collections: splits, lower-cases, counts and formats words. */
public class WordIndex extends Benchmark {
    @Override
    protected long run(int scale) {
        Random random = new Random(13);
        Map<String, Integer> counts = new HashMap<>();
        TreeMap<String, List<Integer>> index = new TreeMap<>();
        for (int line = 0; line < 120 * scale; line++) {
            StringJoiner joiner = new StringJoiner(" ");
            for (int i = 0; i < 10; i++) {
                joiner.add("Word" + Integer.toString(random.nextInt(1 + random.nextInt(9000)), 36));
            }
            for (String word : joiner.toString().toLowerCase(Locale.ROOT).split(" ")) {
                counts.merge(word, 1, Integer::sum);
                index.computeIfAbsent(word, absent -> new ArrayList<>()).add(line);
            }
        }
        return counts.entrySet().stream()
                .sorted(Map.Entry.<String, Integer>comparingByValue().thenComparing(Map.Entry::getKey))
                .map(entry -> String.format("%-12s %5d", entry.getKey(), entry.getValue()))
                .collect(Collectors.joining("\n")).hashCode() + index.headMap("wordm").size();
    }

    public static void main(String[] args) throws Throwable {
        new WordIndex().measure(args);
    }
}

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Text: fills in a template, escapes it for HTML and wraps its lines. */
public class MailMerge extends Benchmark {
    private static final String TEMPLATE = "Dear ${name}, your order <${order}> of ${count} items"
            + " & their extras will reach ${city} by Friday. Thank you, ${name}!";

    private static String escape(String text) {
        StringBuilder out = new StringBuilder();
        for (char c : text.toCharArray()) {
            switch (c) {
                case '<' -> out.append("&lt;");
                case '>' -> out.append("&gt;");
                case '&' -> out.append("&amp;");
                default -> out.append(c);
            }
        }
        return out.toString();
    }

    private static List<String> wrap(String text, int width) {
        List<String> lines = new ArrayList<>();
        while (text.length() > width) {
            int cut = text.lastIndexOf(' ', width);
            lines.add(text.substring(0, cut).strip());
            text = text.substring(cut + 1);
        }
        lines.add(text);
        return lines;
    }

    @Override
    protected long run(int scale) {
        String[] cities = {"Leeds", "Z\u00fcrich", "Lyon", "Krak\u00f3w", "\u0141\u00f3d\u017a"};
        StringBuilder letters = new StringBuilder();
        for (int i = 0; i < 300 * scale; i++) {
            Map<String, Object> values = Map.of("name", "customer" + i % 977, "order",
                    Integer.toHexString(i * 7919).toUpperCase(Locale.ROOT), "count", i % 12,
                    "city", cities[i % cities.length]);
            String letter = TEMPLATE;
            for (Map.Entry<String, Object> value : values.entrySet()) {
                letter = letter.replace("${" + value.getKey() + "}", value.getValue().toString());
            }
            letters.append(String.join("\n", wrap(escape(letter), 40)));
        }
        return letters.toString().hashCode();
    }

    public static void main(String[] args) throws Throwable {
        new MailMerge().measure(args);
    }
}

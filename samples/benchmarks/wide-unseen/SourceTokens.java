import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Regular expressions: one pattern of named alternatives cuts source text into tokens. */
public class SourceTokens extends Benchmark {
    private static final Pattern TOKEN = Pattern.compile("(?<space>\\s+)|(?<comment>//[^\\n]*)"
            + "|(?<number>\\d+(?:\\.\\d+)?)|(?<name>[A-Za-z_]\\w*)|(?<text>\"(?:[^\"\\\\]|\\\\.)*\")"
            + "|(?<sign>[-+*/=<>!]=?|[(){};,.])");
    private static final Pattern KEYWORD = Pattern.compile("if|else|while|return", Pattern.CASE_INSENSITIVE);

    @Override
    protected long run(int scale) {
        StringBuilder source = new StringBuilder();
        for (int i = 0; i < 40 * scale; i++) {
            source.append("while (count_").append(i).append(" <= 12.5) { // step\n  log(\"a \\\"b\\\"\", ")
                    .append(i * 31).append("); if (done) return x.y + 1; }\n");
        }
        long checksum = 0;
        for (Matcher token = TOKEN.matcher(source); token.find(); ) {
            String name = token.group("name");
            checksum = checksum * 3 + (name == null ? token.end() - token.start()
                    : KEYWORD.matcher(name).matches() ? 100 : name.hashCode());
        }
        return checksum;
    }

    public static void main(String[] args) throws Throwable {
        new SourceTokens().measure(args);
    }
}

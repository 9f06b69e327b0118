import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Regular expressions: matches, finds and replaces in the lines of a web server's log. */
public class LogPatterns extends Benchmark {
    private static final Pattern LINE =
            Pattern.compile("(\\d+\\.\\d+\\.\\d+\\.\\d+) \"(GET|POST) (\\S+)\" (\\d{3}) (.*)");
    private static final Pattern WORD = Pattern.compile("[a-z]+");
    private static final Pattern NUMBER = Pattern.compile("\\d+");

    @Override
    protected long run(int scale) {
        Random random = new Random(3);
        long checksum = 0;
        for (int i = 0; i < 500 * scale; i++) {
            String line = "10.0." + random.nextInt(256) + "." + random.nextInt(256)
                    + (i % 5 == 0 ? " \"POST" : " \"GET") + " /shop/item/" + random.nextInt(9999)
                    + "/view\" " + (200 + random.nextInt(5)) + " agent browser version 17";
            Matcher matcher = LINE.matcher(line);
            if (matcher.matches()) {
                checksum += NUMBER.matcher(matcher.group(3)).replaceAll("#").length();
                for (Matcher word = WORD.matcher(matcher.group(5)); word.find(); ) {
                    checksum += word.end();
                }
            }
        }
        return checksum;
    }

    public static void main(String[] args) throws Throwable {
        new LogPatterns().measure(args);
    }
}

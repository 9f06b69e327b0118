import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** Text: writes nested maps and lists as JSON, and parses them again by recursive descent. */
public class JsonRoundTrip extends Benchmark {
    private String text;
    private int at;

    private static void write(Object value, StringBuilder out) {
        if (value instanceof Map<?, ?> map) {
            out.append('{');
            map.forEach((key, member) -> {
                out.append('"').append(key).append("\":");
                write(member, out);
                out.append(',');
            });
            out.setCharAt(out.length() - 1, '}');
        } else if (value instanceof List<?> list) {
            out.append('[');
            for (Object element : list) {
                write(element, out);
                out.append(',');
            }
            out.setCharAt(out.length() - 1, ']');
        } else if (value instanceof String string) {
            out.append('"').append(string).append('"');
        } else {
            out.append(value);
        }
    }

    private Object parse() {
        int start = at;
        switch (text.charAt(at++)) {
            case '{' -> {
                Map<Object, Object> map = new LinkedHashMap<>();
                do {
                    Object key = parse();
                    at++;
                    map.put(key, parse());
                } while (text.charAt(at++) == ',');
                return map;
            }
            case '[' -> {
                List<Object> list = new ArrayList<>();
                do {
                    list.add(parse());
                } while (text.charAt(at++) == ',');
                return list;
            }
            case '"' -> {
                at = text.indexOf('"', at) + 1;
                return text.substring(start + 1, at - 1);
            }
            default -> {
                while (Character.isDigit(text.charAt(at))) {
                    at++;
                }
                return Long.valueOf(text.substring(start, at));
            }
        }
    }

    @Override
    protected long run(int scale) {
        Random random = new Random(2);
        long checksum = 0;
        for (int document = 0; document < 40; document++) {
            List<Object> orders = new ArrayList<>();
            for (int i = 0; i < 10 * scale; i++) {
                Map<String, Object> order = new LinkedHashMap<>();
                order.put("id", i);
                order.put("customer", "name-" + random.nextInt(5000));
                order.put("items", List.of(random.nextInt(900), random.nextInt(90_000)));
                orders.add(order);
            }
            StringBuilder out = new StringBuilder();
            write(orders, out);
            text = out.toString();
            at = 0;
            checksum += parse().hashCode();
        }
        return checksum;
    }

    public static void main(String[] args) throws Throwable {
        new JsonRoundTrip().measure(args);
    }
}

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;

/** A live heap of a gigabyte at scale 100: people whose friends and posts keep changing. */
public class SocialGraph extends Benchmark {
    static final class Person {
        final List<Person> friends = new ArrayList<>(4);
        final String name;
        byte[] post = new byte[100];

        Person(int id) {
            name = "person " + id;
        }
    }

    private final List<Person> people = new ArrayList<>();

    @Override
    protected long run(int scale) {
        int size = 40_000 * scale;
        Random random = new Random(30);
        while (people.size() < size) {
            Person person = new Person(people.size());
            people.add(person);
            for (int i = 0; i < 4; i++) {
                person.friends.add(people.get(random.nextInt(people.size())));
            }
        }
        long checksum = 0;
        random = new Random(31);
        for (int i = 0; i < size / 40; i++) {
            Person person = people.get(random.nextInt(size));
            person.post = new byte[100];
            Set<String> circle = new HashSet<>();
            for (Person friend : person.friends) {
                circle.add(friend.name);
            }
            checksum += circle.size();
        }
        return checksum;
    }

    public static void main(String[] args) throws Throwable {
        new SocialGraph().measure(args);
    }
}

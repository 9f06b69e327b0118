import java.lang.reflect.Field;

// Field.set tests its value against a class that the compiler does not know. What reads the field
// afterwards must stay below that test.
public class TypeThroughReflectiveStore {
  static class Leaf {
    int number = 1;
  }

  static class Link {
    Leaf leaf = new Leaf();
  }

  static class Holder {
    Link link;
  }

  static class Stranger {
    int noReference = -16;
  }

  static final Field LINK;

  static {
    try {
      LINK = Holder.class.getDeclaredField("link");
      LINK.setAccessible(true);
    } catch (NoSuchFieldException e) {
      throw new AssertionError(e);
    }
  }

  static int sum(Holder holder, Object value, int rounds) throws IllegalAccessException {
    int sum = 0;
    for (int round = 0; round < rounds; round++) {
      LINK.set(holder, value);
      sum += holder.link.leaf.number;
    }
    return sum;
  }

  static int attempt(Object value, int rounds) throws IllegalAccessException {
    try {
      return sum(new Holder(), value, rounds);
    } catch (IllegalArgumentException e) {
      return -1;
    }
  }

  public static void main(String[] args) throws Exception {
    int total = 0;
    for (int call = 0; call < 3000; call++) {
      total += attempt(call % 100 == 0 ? new Stranger() : new Link(), 100);
    }
    System.out.println(total);
  }
}

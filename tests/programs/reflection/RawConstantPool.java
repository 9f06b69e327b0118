// options: --add-opens java.base/java.lang=ALL-UNNAMED --add-opens java.base/jdk.internal.reflect=ALL-UNNAMED
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;

/** Asks the library's ConstantPool every question about every entry, and about bad indices. */
public class RawConstantPool {
    static class Subject {
        static int counter;

        double use(Runnable task) {
            task.run();
            counter += 100_000 + "text".length();
            return counter * 1.5f + (counter + 5_000_000_000L) * 2.5;
        }
    }

    public static void main(String[] args) throws Exception {
        Method getPool = Class.class.getDeclaredMethod("getConstantPool");
        getPool.setAccessible(true);
        System.out.println(getPool.invoke(int.class) + " " + getPool.invoke(Subject[].class));
        // HotSpot reads strings only from the pool of a class that is linked.
        Object pool = getPool.invoke(new Subject().getClass());
        int size = (int) pool.getClass().getMethod("getSize").invoke(pool);

        for (int index = -1; index <= size; index++) {
            Map<String, Object> answers = new TreeMap<>();
            Map<String, Integer> refusals = new TreeMap<>();
            for (Method question : pool.getClass().getMethods()) {
                if (!question.getName().endsWith("At")) continue;
                try {
                    Object answer = question.invoke(pool, index);
                    answers.put(question.getName(),
                            answer instanceof Object[] texts ? Arrays.toString(texts) : answer);
                } catch (InvocationTargetException e) {
                    refusals.merge(e.getCause().getMessage(), 1, Integer::sum);
                }
            }
            System.out.println(index + " " + answers + " " + refusals);
        }
    }
}

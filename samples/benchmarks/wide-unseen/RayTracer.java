import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Floating point: traces rays among spheres, with vectors as small immutable objects. */
public class RayTracer extends Benchmark {
    record Vec(double x, double y, double z) {
        Vec plus(Vec o) { return new Vec(x + o.x, y + o.y, z + o.z); }
        Vec minus(Vec o) { return new Vec(x - o.x, y - o.y, z - o.z); }
        Vec times(double k) { return new Vec(x * k, y * k, z * k); }
        double dot(Vec o) { return x * o.x + y * o.y + z * o.z; }
        Vec unit() { return times(1 / Math.sqrt(dot(this))); }
    }

    record Sphere(Vec centre, double radius, double shine) {
        double distance(Vec origin, Vec direction) {
            Vec offset = origin.minus(centre);
            double b = offset.dot(direction);
            double root = b * b - offset.dot(offset) + radius * radius;
            return root < 0 ? -1 : -b - Math.sqrt(root);
        }
    }

    private static final Vec LIGHT = new Vec(1, 2, -1).unit();
    private final List<Sphere> scene = new ArrayList<>();

    private double trace(Vec origin, Vec direction, int bounces) {
        Sphere nearest = null;
        double best = Double.MAX_VALUE;
        for (Sphere sphere : scene) {
            double distance = sphere.distance(origin, direction);
            if (distance > 1e-6 && distance < best) {
                best = distance;
                nearest = sphere;
            }
        }
        if (nearest == null) {
            return 0.2 + 0.1 * direction.y();
        }
        Vec point = origin.plus(direction.times(best));
        Vec normal = point.minus(nearest.centre()).unit();
        double light = Math.max(0, normal.dot(LIGHT));
        return bounces == 0 ? light : light + nearest.shine()
                * trace(point, direction.minus(normal.times(2 * direction.dot(normal))), bounces - 1);
    }

    @Override
    protected long run(int scale) {
        Random random = new Random(25);
        scene.clear();
        for (int i = 0; i < 20; i++) {
            scene.add(new Sphere(new Vec(random.nextDouble(-4, 4), random.nextDouble(-4, 4),
                    random.nextDouble(6, 12)), random.nextDouble(0.5, 1.5), random.nextDouble()));
        }
        long checksum = 0;
        for (int y = 0; y < 8 * scale; y++) {
            for (int x = 0; x < 400; x++) {
                Vec direction = new Vec(x / 400.0 - 0.5, y / (8.0 * scale) - 0.5, 1).unit();
                checksum += Math.round(255 * trace(new Vec(0, 0, 0), direction, 3));
            }
        }
        return checksum;
    }

    public static void main(String[] args) throws Throwable {
        new RayTracer().measure(args);
    }
}

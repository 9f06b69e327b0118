import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Random;

/** Collections: Dijkstra's algorithm on adjacency lists, with a PriorityQueue of records. */
public class ShortestPaths extends Benchmark {
    record Edge(int to, int length) {}

    record Visit(int node, long distance) implements Comparable<Visit> {
        public int compareTo(Visit other) {
            return Long.compare(distance, other.distance);
        }
    }

    @Override
    protected long run(int scale) {
        int nodes = 600 * scale;
        Random random = new Random(1);
        List<List<Edge>> graph = new ArrayList<>();
        for (int i = 0; i < nodes; i++) {
            List<Edge> edges = new ArrayList<>();
            for (int j = 0; j < 5; j++) {
                edges.add(new Edge(random.nextInt(nodes), 1 + random.nextInt(100)));
            }
            graph.add(edges);
        }
        Map<Integer, Long> settled = new HashMap<>();
        PriorityQueue<Visit> queue = new PriorityQueue<>(List.of(new Visit(0, 0)));
        while (!queue.isEmpty()) {
            Visit visit = queue.poll();
            if (settled.putIfAbsent(visit.node(), visit.distance()) == null) {
                for (Edge edge : graph.get(visit.node())) {
                    if (!settled.containsKey(edge.to())) {
                        queue.add(new Visit(edge.to(), visit.distance() + edge.length()));
                    }
                }
            }
        }
        return settled.hashCode();
    }

    public static void main(String[] args) throws Throwable {
        new ShortestPaths().measure(args);
    }
}

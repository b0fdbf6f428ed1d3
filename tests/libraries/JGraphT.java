//! jar: jgrapht-core.jar from libjgrapht-java
//! jar: jheaps.jar from libjheaps-java

import org.jgrapht.alg.flow.EdmondsKarpMFImpl;
import org.jgrapht.alg.shortestpath.DijkstraShortestPath;
import org.jgrapht.alg.spanning.KruskalMinimumSpanningTree;
import org.jgrapht.graph.DefaultWeightedEdge;
import org.jgrapht.graph.SimpleWeightedGraph;

public class JGraphT {
    public static void main(String[] args) {
        var mesh = new SimpleWeightedGraph<Integer, DefaultWeightedEdge>(DefaultWeightedEdge.class);
        for (int node = 0; node < 30; node++) {
            mesh.addVertex(node);
            for (int peer = Math.max(0, node - 3); peer < node; peer++) mesh.setEdgeWeight(mesh.addEdge(peer, node), 1 + node * peer % 17);
        }
        System.out.println(DijkstraShortestPath.findPathBetween(mesh, 0, 29).getVertexList());
        System.out.println(new KruskalMinimumSpanningTree<>(mesh).getSpanningTree().getWeight());
        System.out.println(new EdmondsKarpMFImpl<>(mesh).calculateMaximumFlow(5, 25));
    }
}

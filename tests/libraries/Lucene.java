//! jar: lucene-core-8.7.0.jar from liblucene8-java

import java.nio.file.Path;
import org.apache.lucene.analysis.standard.StandardAnalyzer;
import org.apache.lucene.document.*;
import org.apache.lucene.index.*;
import org.apache.lucene.search.*;
import org.apache.lucene.store.FSDirectory;

public class Lucene {
    public static void main(String[] args) throws Exception {
        try (var directory = FSDirectory.open(Path.of("index"))) {
            try (var writer = new IndexWriter(directory, new IndexWriterConfig(new StandardAnalyzer()))) {
                for (String text : new String[] {"The pump started", "The valve is stuck", "Pump and pumps stopped"}) {
                    Document document = new Document();
                    document.add(new TextField("text", text, Field.Store.YES));
                    writer.addDocument(document);
                }
            }
            try (var reader = DirectoryReader.open(directory)) {
                IndexSearcher searcher = new IndexSearcher(reader);
                for (ScoreDoc hit : searcher.search(new FuzzyQuery(new Term("text", "pomp")), 5).scoreDocs) {
                    System.out.println(hit.score + " " + searcher.doc(hit.doc).get("text"));
                }
            }
        }
    }
}

//! jar: lucene-core-8.7.0.jar from liblucene8-java
//! jar: lucene-analyzers-common-8.7.0.jar from liblucene8-java
//! jar: lucene-queryparser-8.7.0.jar from liblucene8-java
//! other-args: 31 "the operator's Kühlraum №"
//! other-args: '"pressure lost"~3' 'h?ater OR mod*' '+operator +[fan TO modem] -test' 'kühlraum (door OR valve)^3'

import java.util.Arrays;
import java.util.Random;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.en.EnglishAnalyzer;
import org.apache.lucene.document.*;
import org.apache.lucene.index.*;
import org.apache.lucene.queryparser.classic.QueryParser;
import org.apache.lucene.search.*;
import org.apache.lucene.store.ByteBuffersDirectory;
import org.apache.lucene.store.Directory;

/** Indexes a device's event log with Lucene, and searches the last hours of it as it grows. */
public class LogSearch {
    static final String[] PARTS = {"pump", "valve", "compressor", "fan", "heater", "door sensor", "battery", "modem"};
    static final String[] EVENTS = {
        "started normally", "stopped by the operator", "is overheating", "lost pressure while starting",
        "failed its self test", "was recalibrated", "reports low voltage", "restarted after a failure",
    };
    static final String[] QUERIES = {"pump AND fail", "\"low voltage\" -battery", "start* OR overheated", "presure~1 valve^2"};

    public static void main(String[] args) throws Exception {
        Random random = new Random(args.length == 0 ? 13 : Long.parseLong(args[0]));
        String place = args.length == 0 ? "bay " : args[1];
        String[] queries = args.length == 0 ? QUERIES : Arrays.copyOfRange(args, 2, args.length);
        Analyzer analyzer = new EnglishAnalyzer();
        QueryParser parser = new QueryParser("text", analyzer);
        IndexWriterConfig config = new IndexWriterConfig(analyzer).setRAMBufferSizeMB(1).setMergeScheduler(new SerialMergeScheduler());
        try (Directory directory = new ByteBuffersDirectory(); IndexWriter writer = new IndexWriter(directory, config)) {
            for (int minute = 1; minute <= 1500; minute++) {
                writer.addDocument(event(minute, place, random));
                if (minute % 500 != 0) continue;
                writer.commit();
                try (DirectoryReader reader = DirectoryReader.open(directory)) {
                    for (String text : queries) report(new IndexSearcher(reader), parser.parse(text), minute);
                }
            }
        }
    }

    static Document event(int minute, String place, Random random) {
        String text = "The " + PARTS[random.nextInt(PARTS.length)] + " in " + place + random.nextInt(30) + " " + EVENTS[random.nextInt(EVENTS.length)];
        Document document = new Document();
        document.add(new IntPoint("minute", minute));
        document.add(new TextField("text", text, Field.Store.YES));
        return document;
    }

    static void report(IndexSearcher searcher, Query words, int now) throws Exception {
        Query recent = new BooleanQuery.Builder()
            .add(words, BooleanClause.Occur.MUST)
            .add(IntPoint.newRangeQuery("minute", now - 720, now), BooleanClause.Occur.FILTER)
            .build();
        ScoreDoc best = searcher.search(recent, 5).scoreDocs[0];
        System.out.println(words + ": " + searcher.count(recent) + ", best: " + searcher.doc(best.doc).get("text"));
    }
}

package tare.programs;

import java.io.IOException;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.standard.StandardAnalyzer;
import org.apache.lucene.document.Document;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.TextField;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.BooleanClause;
import org.apache.lucene.search.BooleanQuery;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.TermQuery;
import org.apache.lucene.search.TopScoreDocCollector;
import org.apache.lucene.store.ByteBuffersDirectory;
import tare.Parameters;
import tare.Worker;
import tare.Workload;

/**
 * Indexes and searches with Lucene, in memory. An operation adds one text to a small index that is
 * soon written and dropped, and ranks the texts of a large one that hold two words.
 */
public final class Lucene implements Workload {
    private static final String BODY = "body";
    private static final int QUERIES = 256;
    private static final int BEST_HITS = 10;
    private static final int TEXTS_IN_A_SEGMENT = 100;

    private final Analyzer analyzer = new StandardAnalyzer();
    private final Corpus corpus;
    private final IndexSearcher searcher;
    private final Query[] queries = new Query[QUERIES];
    private final int[] hits = new int[QUERIES];
    private final boolean indexes;
    private final boolean searches;

    public Lucene(Parameters parameters) throws IOException {
        indexes = !parameters.text("task").equals("search");
        searches = !parameters.text("task").equals("index");
        int documents = parameters.whole("documents");
        corpus = new Corpus(documents, (long) parameters.number("seed"));
        IndexWriter writer = newIndex();
        for (int i = 0; i < documents; i++) {
            add(writer, i);
        }
        searcher = new IndexSearcher(closeAndRead(writer));
        searcher.setQueryCache(null);
        for (int i = 0; i < QUERIES; i++) {
            int word = corpus.drawWord();
            int other = corpus.drawWord();
            queries[i] = new BooleanQuery.Builder().add(needing(word)).add(needing(other)).build();
            hits[i] = corpus.countWithBoth(word, other);
        }
    }

    private static BooleanClause needing(int word) {
        return new BooleanClause(new TermQuery(new Term(BODY, Corpus.spell(word))),
                BooleanClause.Occur.MUST);
    }

    private IndexWriter newIndex() throws IOException {
        return new IndexWriter(new ByteBuffersDirectory(), new IndexWriterConfig(analyzer));
    }

    private void add(IndexWriter writer, long number) throws IOException {
        Document document = new Document();
        document.add(new TextField(BODY, corpus.text(number), Field.Store.YES));
        writer.addDocument(document);
    }

    private static DirectoryReader closeAndRead(IndexWriter writer) throws IOException {
        writer.close();
        return DirectoryReader.open(writer.getDirectory());
    }

    @Override
    public Worker newWorker() throws IOException {
        return new Worker() {
            private IndexWriter writer = newIndex();

            @Override
            protected void step() throws IOException {
                for (int i = 0; i < TEXTS_IN_A_SEGMENT; i++, operations++) {
                    if (indexes) {
                        add(writer, operations);
                    }
                    if (searches) {
                        search((int) (operations % QUERIES));
                    }
                }
                if (indexes) {
                    try (DirectoryReader reader = closeAndRead(writer)) {
                        expect("the number of texts", reader.numDocs(), TEXTS_IN_A_SEGMENT);
                    }
                    writer = newIndex();
                }
            }

            @Override
            protected boolean hasLongSteps() {
                return true;
            }
        };
    }

    private void search(int number) throws IOException {
        TopScoreDocCollector best = TopScoreDocCollector.create(BEST_HITS, Integer.MAX_VALUE);
        searcher.search(queries[number], best);
        Worker.expect("the number of hits", best.topDocs().totalHits.value, hits[number]);
    }
}

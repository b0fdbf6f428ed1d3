//! jar: org.eclipse.jgit.jar from libjgit-java
//! jar: javaewah.jar from libjavaewah-java
//! jar: jsch.jar from libjsch-java
//! jar: slf4j-api.jar from libslf4j-java
//! jar: slf4j-nop.jar from libslf4j-java
//! other-args: 43 '  параметр.' 4

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.*;
import org.eclipse.jgit.diff.DiffFormatter;
import org.eclipse.jgit.internal.storage.dfs.DfsRepositoryDescription;
import org.eclipse.jgit.internal.storage.dfs.InMemoryRepository;
import org.eclipse.jgit.lib.*;
import org.eclipse.jgit.merge.MergeStrategy;
import org.eclipse.jgit.merge.ThreeWayMerger;
import org.eclipse.jgit.revwalk.RevCommit;
import org.eclipse.jgit.revwalk.RevWalk;

/** Keeps a device's settings in Git with JGit: commits local edits, merges the vendor's, and shows what changed. */
public class ConfigHistory {
    static final List<String> FILES = List.of("alarms.conf", "network.conf", "sensors.conf");
    static final int LINES = 40;

    /** In memory, so that neither the machine's Git settings nor its disk take part. */
    final Repository repository = new InMemoryRepository(new DfsRepositoryDescription("settings"));
    final Random random;
    final String optionName;
    final int linesPerChange;
    long clock = 1_700_000_000_000L;

    ConfigHistory(long seed, String optionName, int linesPerChange) {
        this.random = new Random(seed);
        this.optionName = optionName;
        this.linesPerChange = linesPerChange;
    }

    /** A line of development, with the values in each file. */
    class Branch {
        final int[][] values = new int[FILES.size()][LINES];
        ObjectId head;

        void change(int line) throws IOException {
            int file = random.nextInt(FILES.size());
            // Every third line up to this one, within its half of the file.
            for (int i = 0; i < linesPerChange && 3 * i <= line % (LINES / 2); i++) values[file][line - 3 * i] = random.nextInt(1000);
            save("Change " + FILES.get(file), head);
        }

        void save(String message, ObjectId... parents) throws IOException {
            try (ObjectInserter inserter = repository.newObjectInserter()) {
                TreeFormatter tree = new TreeFormatter();
                for (int file = 0; file < values.length; file++) {
                    StringBuilder text = new StringBuilder();
                    for (int line = 0; line < LINES; line++) text.append(optionName).append(line).append(" = ").append(values[file][line]).append('\n');
                    tree.append(FILES.get(file), FileMode.REGULAR_FILE, inserter.insert(Constants.OBJ_BLOB, text.toString().getBytes(UTF_8)));
                }
                head = commit(inserter, inserter.insert(tree), message, parents);
            }
        }
    }

    ObjectId commit(ObjectInserter inserter, ObjectId tree, String message, ObjectId... parents) throws IOException {
        PersonIdent author = new PersonIdent("device", "device@example.org", clock += 60_000, 0);
        CommitBuilder commit = new CommitBuilder();
        commit.setTreeId(tree);
        commit.setParentIds(parents);
        commit.setAuthor(author);
        commit.setCommitter(author);
        commit.setMessage(message);
        ObjectId id = inserter.insert(commit);
        inserter.flush();
        return id;
    }

    ObjectId merge(ObjectId ours, ObjectId theirs) throws IOException {
        ThreeWayMerger merger = MergeStrategy.RECURSIVE.newMerger(repository, true);
        if (!merger.merge(ours, theirs)) throw new IllegalStateException("the branches conflict");
        try (ObjectInserter inserter = repository.newObjectInserter()) {
            return commit(inserter, merger.getResultTreeId(), "Merge the vendor's settings", ours, theirs);
        }
    }

    void run() throws IOException {
        Branch local = new Branch(), vendor = new Branch();
        local.save("Install");
        vendor.head = local.head;
        for (int day = 0; day < 30; day++) {
            local.change(random.nextInt(LINES / 2 - 1));
            vendor.change(LINES / 2 + random.nextInt(LINES / 2));
        }
        ObjectId merged = merge(local.head, vendor.head);
        try (RevWalk walk = new RevWalk(repository); DiffFormatter diff = new DiffFormatter(System.out)) {
            diff.setRepository(repository);
            walk.markStart(walk.parseCommit(merged));
            int edits = 0;
            for (RevCommit commit : walk) {
                if (commit.getParentCount() == 0) continue;
                for (var entry : diff.scan(commit.getParent(0), commit)) edits += diff.toFileHeader(entry).toEditList().size();
            }
            System.out.println(merged.name() + " after " + edits + " edits");
            diff.format(walk.parseCommit(local.head).getParent(0), local.head);
            diff.flush();
        }
    }

    public static void main(String[] args) throws IOException {
        if (args.length == 0) args = new String[] {"17", "option", "1"};
        new ConfigHistory(Long.parseLong(args[0]), args[1], Integer.parseInt(args[2])).run();
    }
}

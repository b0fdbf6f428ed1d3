package fulmar.classpath;

import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.NoSuchElementException;

/** The children of a packed folder. */
final class FolderStream implements DirectoryStream<Path> {
    private final Path folder;
    private final String[] names;
    private final Filter<? super Path> filter;
    private boolean hasIterator;
    private volatile boolean isClosed;

    FolderStream(Path folder, String[] names, Filter<? super Path> filter) {
        this.folder = folder;
        this.names = names;
        this.filter = filter;
    }

    @Override
    public synchronized Iterator<Path> iterator() {
        if (isClosed || hasIterator) {
            throw new IllegalStateException(isClosed ? "Directory stream is closed" : "Iterator already obtained");
        }
        hasIterator = true;
        return new Iterator<>() {
            private int tried;
            private Path next;

            @Override
            public boolean hasNext() {
                while (next == null && !isClosed && tried < names.length) {
                    Path child = folder.resolve(names[tried++]);
                    try {
                        next = filter.accept(child) ? child : null;
                    } catch (IOException failure) {
                        throw new DirectoryIteratorException(failure);
                    }
                }
                return next != null;
            }

            @Override
            public Path next() {
                if (!hasNext()) {
                    throw new NoSuchElementException();
                }
                Path child = next;
                next = null;
                return child;
            }
        };
    }

    @Override
    public void close() {
        isClosed = true;
    }
}

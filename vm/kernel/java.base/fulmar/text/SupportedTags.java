package fulmar.text;

import fulmar.Table;
import java.util.AbstractSet;
import java.util.Arrays;
import java.util.Iterator;

/** The locales that one provider supports. Only a program that lists them needs the whole list. */
public final class SupportedTags extends AbstractSet<String> {
    private final String list;

    public SupportedTags(String list) {
        this.list = list;
    }

    @Override
    public boolean contains(Object tag) {
        return LocaleTags.isListed((String) tag, list);
    }

    @Override
    public Iterator<String> iterator() {
        return Arrays.asList(all()).iterator();
    }

    @Override
    public int size() {
        return all().length;
    }

    private String[] all() {
        return Table.open("fulmar/locale/tags/lists").fields(list);
    }
}

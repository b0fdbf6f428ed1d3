package java.lang.invoke;

import fulmar.invoke.Form;
import fulmar.link.Stable;
import fulmar.link.Transparent;
import java.lang.invoke.VarHandle.AccessMode;

/**
 * The forms through which one handle has been called, by the calls' types. The list only grows, so for a constant
 * handle a trace searches it as it is recorded.
 */
final class Linkages {
    private final MethodType site;
    /** Null for a method handle. */
    private final AccessMode mode;
    private final Form form;
    @Stable private Linkages rest;

    private Linkages(MethodType site, AccessMode mode, Form form) {
        this.site = site;
        this.mode = mode;
        this.form = form;
    }

    /** Null if there is none. */
    @Transparent
    static Form find(Linkages list, MethodType site, AccessMode mode) {
        return list == null ? null : list.site == site && list.mode == mode ? list.form : find(list.rest, site, mode);
    }

    /** Returns the list, which is new if it was null. The caller holds the lock of this class. */
    static Linkages add(Linkages list, MethodType site, AccessMode mode, Form form) {
        Linkages added = new Linkages(site, mode, form);
        if (list == null) {
            return added;
        }
        Linkages last = list;
        while (last.rest != null) {
            last = last.rest;
        }
        last.rest = added;
        return list;
    }
}

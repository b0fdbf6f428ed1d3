package java.lang.ref;

import fulmar.link.Alias;
import fulmar.link.Patch;
import fulmar.link.Substitute;

@Patch(value = Reference.class, replacesInitializer = true)
final class ReferencePatch {
    @Alias private Object referent;

    @Substitute
    private boolean refersTo0(Object object) {
        return referent == object;
    }

    @Substitute
    private void clear0() {
        referent = null;
    }
}

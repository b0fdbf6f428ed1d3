package java.lang.ref;

import fulmar.link.Patch;
import fulmar.link.Substitute;

@Patch(PhantomReference.class)
final class PhantomReferencePatch extends Reference<Object> {
    private PhantomReferencePatch() {
        super(null);
    }

    @Substitute
    @Override
    boolean refersToImpl(Object object) {
        return super.refersToImpl(object);
    }
}

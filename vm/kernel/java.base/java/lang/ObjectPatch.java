package java.lang;

import fulmar.link.Patch;
import fulmar.link.Substitute;

@Patch(Object.class)
final class ObjectPatch {
    @Substitute
    @Override
    public native int hashCode();

    @Substitute
    @Override
    protected Object clone() throws CloneNotSupportedException {
        if (!((Object) this instanceof Cloneable)) {
            throw new CloneNotSupportedException(getClass().getName());
        }
        return shallowCopy();
    }

    private native Object shallowCopy();

    // Java cannot redeclare Object's final methods, so these take their names from the annotation.

    @Substitute("getClass")
    native Class<?> getClassSubstitute();

    @Substitute("notify")
    native void notifySubstitute();

    @Substitute("notifyAll")
    native void notifyAllSubstitute();

    @Substitute("wait")
    void waitSubstitute(long millis) throws InterruptedException {
        ThreadPatch.await(this, millis);
    }
}

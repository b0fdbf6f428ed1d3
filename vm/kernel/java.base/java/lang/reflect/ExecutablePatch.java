package java.lang.reflect;

import fulmar.link.Patch;
import fulmar.link.Substitute;
import fulmar.reflect.Members;
import fulmar.reflect.Metadata;

@Patch(Executable.class)
final class ExecutablePatch {
    @Substitute
    private Parameter[] getParameters0() {
        Executable self = (Executable) (Object) this;
        int slot = self instanceof Method method
                ? MethodPatch.of(method).slot
                : ConstructorPatch.of((Constructor<?>) self).slot;
        int[] namesAndFlags = Metadata.list(Metadata.entry(Members.recordOf(slot), Metadata.PARAMETERS));
        Parameter[] parameters = new Parameter[namesAndFlags.length / 2];
        for (int i = 0; i < parameters.length; i++) {
            parameters[i] = new Parameter(Metadata.text(namesAndFlags[2 * i]), namesAndFlags[2 * i + 1], self, i);
        }
        return parameters.length == 0 ? null : parameters;
    }

    @Substitute
    byte[] getTypeAnnotationBytes0() {
        return null;
    }
}

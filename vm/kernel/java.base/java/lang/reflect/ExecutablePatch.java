package java.lang.reflect;

import fulmar.link.Patch;
import fulmar.link.Substitute;
import fulmar.reflect.Members;
import fulmar.reflect.Metadata;

@Patch(Executable.class)
final class ExecutablePatch {
    private int metadata(int entry) {
        Executable self = (Executable) (Object) this;
        int slot = self instanceof Method method
                ? MethodPatch.of(method).slot
                : ConstructorPatch.of((Constructor<?>) self).slot;
        return Metadata.entry(Members.recordOf(self.getDeclaringClass(), slot), entry);
    }

    @Substitute
    private Parameter[] getParameters0() {
        Executable self = (Executable) (Object) this;
        int[] namesAndFlags = Metadata.list(metadata(Metadata.PARAMETERS));
        Parameter[] parameters = new Parameter[namesAndFlags.length / 2];
        for (int i = 0; i < parameters.length; i++) {
            parameters[i] = new Parameter(Metadata.text(namesAndFlags[2 * i]), namesAndFlags[2 * i + 1], self, i);
        }
        return parameters.length == 0 ? null : parameters;
    }

    @Substitute
    byte[] getTypeAnnotationBytes0() {
        return Metadata.bytes(metadata(Metadata.TYPE_ANNOTATIONS));
    }
}

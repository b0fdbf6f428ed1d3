package java.lang.reflect;

import fulmar.link.Patch;
import fulmar.link.Substitute;
import fulmar.reflect.Members;
import fulmar.reflect.Metadata;

@Patch(Executable.class)
final class ExecutablePatch {
    private Metadata metadata() {
        Executable self = (Executable) (Object) this;
        int slot = self instanceof Method method
                ? MethodPatch.of(method).slot
                : ConstructorPatch.of((Constructor<?>) self).slot;
        return Members.methodRecord(self.getDeclaringClass(), slot);
    }

    @Substitute
    private Parameter[] getParameters0() {
        Executable self = (Executable) (Object) this;
        Metadata[] records = metadata().records(Metadata.PARAMETERS);
        Parameter[] parameters = new Parameter[records.length];
        for (int i = 0; i < parameters.length; i++) {
            int modifiers = (int) records[i].number(Metadata.MODIFIERS);
            parameters[i] = new Parameter(records[i].text(Metadata.NAME), modifiers, self, i);
        }
        return parameters.length == 0 ? null : parameters;
    }

    @Substitute
    byte[] getTypeAnnotationBytes0() {
        return metadata().bytes(Metadata.TYPE_ANNOTATIONS);
    }
}

package java.lang.invoke;

import fulmar.link.Patch;
import fulmar.link.Substitute;
import fulmar.reflect.Types;

@Patch(MethodType.class)
final class MethodTypePatch {
    @Substitute
    public static MethodType fromMethodDescriptorString(String descriptor, ClassLoader loader) {
        return MethodType.methodType(Types.result(descriptor), Types.parameters(descriptor));
    }
}

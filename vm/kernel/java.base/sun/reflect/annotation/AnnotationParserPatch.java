package sun.reflect.annotation;

import fulmar.Vm;
import fulmar.link.Patch;
import fulmar.link.Substitute;

@Patch(AnnotationParser.class)
final class AnnotationParserPatch {
    /** These signatures are plain descriptors, which need no parser of generics. */
    @Substitute
    private static Class<?> parseSig(String descriptor, Class<?> container) {
        Class<?> type = Vm.findClass(descriptor);
        if (type == null) {
            String name = descriptor.substring(descriptor.indexOf('L') + 1, descriptor.length() - 1).replace('/', '.');
            throw new TypeNotPresentException(name, new ClassNotFoundException(name));
        }
        return type;
    }
}

package java.lang;

import fulmar.Vm;
import fulmar.link.Patch;
import fulmar.link.Substitute;
import fulmar.reflect.DerivedClass;
import fulmar.reflect.Metadata;
import fulmar.reflect.Types;
import java.lang.reflect.Modifier;

/** Where a class is declared, and what it declares. */
@Patch(Class.class)
final class ClassNestingPatch {
    private static final int CLASS_FLAGS = 0x761f;
    private static final int VISIBILITY = Modifier.PUBLIC | Modifier.PROTECTED | Modifier.PRIVATE;

    private int metadata(int entry) {
        return Metadata.of((Class<?>) (Object) this, entry);
    }

    @Substitute
    public int getModifiers() {
        Class<?> type = (Class<?>) (Object) this;
        if (type.isArray()) {
            return type.getComponentType().getModifiers() & VISIBILITY | Modifier.ABSTRACT | Modifier.FINAL;
        }
        DerivedClass derived = ClassPatch.of(type).derived;
        if (derived != null) {
            return derived.modifiers;
        }
        int inner = metadata(Metadata.INNER_FLAGS);
        return (inner == 0 ? Vm.classFlags(type) : inner) & CLASS_FLAGS;
    }

    @Substitute
    private boolean isTopLevelClass() {
        return metadata(Metadata.INNER_FLAGS) == 0;
    }

    @Substitute
    private boolean hasEnclosingMethodInfo() {
        return metadata(Metadata.ENCLOSING_METHOD) != 0;
    }

    @Substitute
    private String getSimpleBinaryName0() {
        return Metadata.text(metadata(Metadata.SIMPLE_NAME));
    }

    @Substitute
    private Class<?> getDeclaringClass0() {
        String descriptor = Metadata.text(metadata(Metadata.DECLARING_CLASS));
        return descriptor == null ? null : Types.type(descriptor);
    }

    @Substitute
    private Object[] getEnclosingMethod0() {
        int place = metadata(Metadata.ENCLOSING_METHOD);
        return place == 0 ? null : new Object[] {
            Types.type(Metadata.text(Metadata.entry(place, 0))),
            Metadata.text(Metadata.entry(place, 1)),
            Metadata.text(Metadata.entry(place, 2)),
        };
    }

    @Substitute
    private Class<?>[] getDeclaredClasses0() {
        return Metadata.classes(metadata(Metadata.MEMBER_CLASSES));
    }

    @Substitute
    private Class<?> getNestHost0() {
        String descriptor = Metadata.text(metadata(Metadata.NEST_HOST));
        Class<?> host = descriptor == null ? null : Vm.findClass(descriptor);
        return host == null ? (Class<?>) (Object) this : host;
    }

    @Substitute
    private Class<?>[] getNestMembers0() {
        Class<?> host = getNestHost0();
        Class<?>[] members = Metadata.classes(Metadata.of(host, Metadata.NEST_MEMBERS));
        Class<?>[] nest = new Class<?>[members.length + 1];
        nest[0] = host;
        System.arraycopy(members, 0, nest, 1, members.length);
        return nest;
    }

    @Substitute
    private Class<?>[] getPermittedSubclasses0() {
        int list = metadata(Metadata.PERMITTED_SUBCLASSES);
        return list == 0 ? null : Metadata.classes(list);
    }
}

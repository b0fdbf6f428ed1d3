package java.lang;

import fulmar.Backtrace;
import fulmar.Modules;
import fulmar.PackedClasses;
import fulmar.SystemProperties;
import fulmar.Vm;
import fulmar.link.Alias;
import fulmar.link.Patch;
import fulmar.link.Substitute;

/** A class's identity and its place among types. Its members are in {@link ClassMembersPatch}. */
@Patch(value = Class.class, replacesInitializer = true)
final class ClassPatch {
    @Alias private static Class<?>[] EMPTY_CLASS_ARRAY = new Class<?>[0];

    @Alias private transient String name;

    /** The VM's metadata. */
    private transient int address;

    private Class<?> self() {
        return (Class<?>) (Object) this;
    }

    @Substitute
    public native boolean isInstance(Object object);

    @Substitute
    public native boolean isAssignableFrom(Class<?> other);

    @Substitute
    public native boolean isInterface();

    @Substitute
    public native boolean isArray();

    @Substitute
    public native boolean isPrimitive();

    @Substitute
    public native Class<?> getSuperclass();

    @Substitute
    public native Class<?> getComponentType();

    @Substitute
    public native Class<?>[] getInterfaces();

    @Substitute
    private Class<?>[] getInterfaces(boolean copy) {
        return getInterfaces();
    }

    @Substitute
    public Class<?> componentType() {
        return getComponentType();
    }

    @Substitute
    private String initClassName() {
        return name = Vm.className(self()).intern();
    }

    @Substitute
    public boolean isHidden() {
        return Backtrace.isLambda(self());
    }

    @Substitute
    public boolean desiredAssertionStatus() {
        return SystemProperties.initial("fulmar.assertions") != null && Modules.nameOf(self()) == null;
    }

    @Substitute
    public ClassLoader getClassLoader() {
        return getClassLoader0();
    }

    @Substitute
    ClassLoader getClassLoader0() {
        return Modules.nameOf(self()) == null ? ClassLoader.getSystemClassLoader() : null;
    }

    @Substitute
    public Module getModule() {
        return Module.named(Modules.nameOf(self()));
    }

    @Substitute
    static Class<?> getPrimitiveClass(String name) {
        String descriptor = switch (name) {
            case "boolean" -> "Z";
            case "byte" -> "B";
            case "char" -> "C";
            case "short" -> "S";
            case "int" -> "I";
            case "long" -> "J";
            case "float" -> "F";
            case "double" -> "D";
            default -> "V";
        };
        return Vm.findClass(descriptor);
    }

    @Substitute
    public static Class<?> forName(String name) throws ClassNotFoundException {
        return forName(name, true, ClassLoader.getSystemClassLoader());
    }

    @Substitute
    public static Class<?> forName(String name, boolean initialize, ClassLoader loader) throws ClassNotFoundException {
        Class<?> found = PackedClasses.find(name);
        if (found != null && loader == null && Modules.nameOf(found) == null) {
            found = null;
        }
        if (found == null && loader != null && !name.startsWith("[")) {
            found = loader.loadClass(name);
        }
        if (found == null) {
            throw new ClassNotFoundException(name);
        }
        if (initialize) {
            Vm.initialize(found);
        }
        return found;
    }

    @Substitute
    public static Class<?> forName(Module module, String name) {
        Class<?> found = PackedClasses.find(name);
        return found != null && found.getModule() == module ? found : null;
    }
}

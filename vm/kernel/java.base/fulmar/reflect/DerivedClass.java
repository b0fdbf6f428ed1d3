package fulmar.reflect;

import java.lang.reflect.Method;

/**
 * What reflection says of a class that is made at run time, without making any code. To the VM it is a base class,
 * to which the packer has added the methods of many interfaces, with a list of the interfaces that it has.
 */
public abstract class DerivedClass {
    public final Class<?> type;
    public final Class<?>[] interfaces;
    public final int modifiers;
    public final ClassLoader loader;
    public final Module module;

    protected DerivedClass(
            Class<?> base, String name, Class<?>[] interfaces, int modifiers, ClassLoader loader, Module module) {
        this.type = Mirror.derive(base, "L" + name.replace('.', '/') + ";", interfaces);
        this.interfaces = interfaces;
        this.modifiers = modifiers;
        this.loader = loader;
        this.module = module;
        ClassPatch.of(type).derived = this;
    }

    /** Each has the slot of the interface's or the base's method, so a call of it must be dispatched. */
    protected abstract Method[] declaredMethods();
}

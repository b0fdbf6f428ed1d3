package java.lang.invoke;

import fulmar.Modules;
import fulmar.Unsupported;
import fulmar.Vm;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import jdk.internal.reflect.Reflection;

/** Makes the handles of members and of arrays. It inherits the rest. */
public final class MethodHandles extends Combinators {
    private MethodHandles() {}

    public static Lookup lookup() {
        return new Lookup(Reflection.getCallerClass(), Lookup.ALL_MODES);
    }

    public static Lookup publicLookup() {
        return new Lookup(Object.class, Lookup.PUBLIC_MODES);
    }

    public static Lookup privateLookupIn(Class<?> target, Lookup caller) throws IllegalAccessException {
        if (target.isPrimitive() || target.isArray()) {
            throw new IllegalArgumentException(target + " is not a class");
        }
        if (!caller.hasFullPrivilegeAccess()) {
            throw new IllegalAccessException("caller does not have PRIVATE and MODULE lookup mode");
        }
        if (!Modules.isLibrary(caller.lookupClass) && !target.getModule().isOpen(target.getPackageName())) {
            throw new IllegalAccessException(target.getModule() + " does not open " + target.getPackageName() + " to "
                    + caller.lookupClass.getModule());
        }
        return new Lookup(target, Lookup.ALL_MODES);
    }

    public static final class Lookup {
        private static final int PUBLIC_MODES = 0x20;
        private static final int PACKAGE_MODES = 0x19;
        private static final int ALL_MODES = 0x5f;

        private final Class<?> lookupClass;
        private final int modes;

        private Lookup(Class<?> lookupClass, int modes) {
            this.lookupClass = lookupClass;
            this.modes = modes;
        }

        public Class<?> lookupClass() {
            return lookupClass;
        }

        public int lookupModes() {
            return modes;
        }

        public boolean hasFullPrivilegeAccess() {
            return modes == ALL_MODES;
        }

        public Lookup in(Class<?> other) {
            if (modes == PUBLIC_MODES || !other.getPackageName().equals(lookupClass.getPackageName())) {
                return new Lookup(other, PUBLIC_MODES);
            }
            return new Lookup(other, Reflection.areNestMates(lookupClass, other) ? modes : PACKAGE_MODES);
        }

        public Class<?> findClass(String name) throws ClassNotFoundException {
            return Class.forName(name, false, ClassLoader.getSystemClassLoader());
        }

        public Class<?> ensureInitialized(Class<?> type) {
            Vm.initialize(type);
            return type;
        }

        public Class<?> defineClass(byte[] bytes) {
            throw Unsupported.feature("defining classes at run time");
        }

        public MethodHandle findStatic(Class<?> owner, String name, MethodType type)
                throws NoSuchMethodException, IllegalAccessException {
            return MemberHandles.of(check(MemberHandles.findMethod(owner, name, type), true), null, false);
        }

        public MethodHandle findVirtual(Class<?> owner, String name, MethodType type)
                throws NoSuchMethodException, IllegalAccessException {
            return MemberHandles.of(check(MemberHandles.findMethod(owner, name, type), false), owner, true);
        }

        public MethodHandle findSpecial(Class<?> owner, String name, MethodType type, Class<?> caller)
                throws NoSuchMethodException, IllegalAccessException {
            return unreflectSpecial(MemberHandles.findMethod(owner, name, type), caller);
        }

        public MethodHandle findConstructor(Class<?> owner, MethodType type)
                throws NoSuchMethodException, IllegalAccessException {
            return unreflectConstructor(MemberHandles.findConstructor(owner, type));
        }

        public MethodHandle bind(Object receiver, String name, MethodType type)
                throws NoSuchMethodException, IllegalAccessException {
            MethodHandle method = findVirtual(receiver.getClass(), name, type);
            return method.bindTo(receiver).withVarargs(method.isVarargsCollector());
        }

        public MethodHandle findGetter(Class<?> owner, String name, Class<?> type)
                throws NoSuchFieldException, IllegalAccessException {
            return findVarHandle(owner, name, type).accessor("get");
        }

        public MethodHandle findSetter(Class<?> owner, String name, Class<?> type)
                throws NoSuchFieldException, IllegalAccessException {
            return setter(check(MemberHandles.findField(owner, name, type), false), owner);
        }

        public MethodHandle findStaticGetter(Class<?> owner, String name, Class<?> type)
                throws NoSuchFieldException, IllegalAccessException {
            return findStaticVarHandle(owner, name, type).accessor("get");
        }

        public MethodHandle findStaticSetter(Class<?> owner, String name, Class<?> type)
                throws NoSuchFieldException, IllegalAccessException {
            return setter(check(MemberHandles.findField(owner, name, type), true), owner);
        }

        public VarHandle findVarHandle(Class<?> owner, String name, Class<?> type)
                throws NoSuchFieldException, IllegalAccessException {
            return variable(check(MemberHandles.findField(owner, name, type), false), owner);
        }

        public VarHandle findStaticVarHandle(Class<?> owner, String name, Class<?> type)
                throws NoSuchFieldException, IllegalAccessException {
            return variable(check(MemberHandles.findField(owner, name, type), true), owner);
        }

        public MethodHandle unreflect(Method method) throws IllegalAccessException {
            return MemberHandles.of(check(method), method.getDeclaringClass(), true);
        }

        public MethodHandle unreflectSpecial(Method method, Class<?> caller) throws IllegalAccessException {
            if (modes != ALL_MODES || caller != lookupClass && !method.getDeclaringClass().isInterface()) {
                throw new IllegalAccessException("no private access for invokespecial: " + caller + ", from " + this);
            }
            return MemberHandles.of(check(method, false), caller, false);
        }

        public MethodHandle unreflectConstructor(Constructor<?> constructor) throws IllegalAccessException {
            return MemberHandles.of(check(constructor));
        }

        public MethodHandle unreflectGetter(Field field) throws IllegalAccessException {
            return unreflectVarHandle(field).accessor("get");
        }

        public MethodHandle unreflectSetter(Field field) throws IllegalAccessException {
            return setter(check(field), field.getDeclaringClass());
        }

        public VarHandle unreflectVarHandle(Field field) throws IllegalAccessException {
            return variable(check(field), field.getDeclaringClass());
        }

        private static VarHandle variable(Field field, Class<?> receiver) {
            return MemoryHandle.ofField(field, receiver, Modifier.isFinal(field.getModifiers()));
        }

        @SuppressWarnings("deprecation")
        private static MethodHandle setter(Field field, Class<?> receiver) throws IllegalAccessException {
            if (Modifier.isFinal(field.getModifiers())
                    && (!field.isAccessible() || Reflection.isTrustedFinalField(field))) {
                throw new IllegalAccessException("final field has no write access: " + field);
            }
            return MemoryHandle.ofField(field, receiver, false).accessor("set");
        }

        private <T extends AccessibleObject & Member> T check(T member, boolean isStatic)
                throws IllegalAccessException {
            if (Modifier.isStatic(member.getModifiers()) != isStatic) {
                throw new IllegalAccessException(
                        (isStatic ? "expected a static member: " : "expected a non-static member: ") + member);
            }
            return check(member);
        }

        @SuppressWarnings("deprecation")
        private <T extends AccessibleObject & Member> T check(T member) throws IllegalAccessException {
            Class<?> owner = member.getDeclaringClass();
            int flags = member.getModifiers();
            boolean isAllowed = modes == PUBLIC_MODES
                    ? Reflection.verifyPublicMemberAccess(owner, flags)
                    : (modes == ALL_MODES || !Modifier.isPrivate(flags))
                            && Reflection.verifyMemberAccess(lookupClass, owner, lookupClass, flags);
            if (!isAllowed && !member.isAccessible()) {
                throw new IllegalAccessException("member is not accessible: " + member + ", from " + this);
            }
            return member;
        }

        @Deprecated(since = "14")
        public boolean hasPrivateAccess() {
            return hasFullPrivilegeAccess();
        }

        @Override
        public String toString() {
            return lookupClass.getName()
                    + (modes == ALL_MODES ? "" : modes == PACKAGE_MODES ? "/package" : "/publicLookup");
        }
    }

    public static VarHandle arrayElementVarHandle(Class<?> array) {
        return MemoryHandle.ofElement(array);
    }

    public static VarHandle byteArrayViewVarHandle(Class<?> view, ByteOrder order) {
        return new ViewHandle(byte[].class, view, order);
    }

    public static VarHandle byteBufferViewVarHandle(Class<?> view, ByteOrder order) {
        return new ViewHandle(ByteBuffer.class, view, order);
    }

    public static MethodHandle arrayElementGetter(Class<?> array) {
        return arrayElementVarHandle(array).accessor("get");
    }

    public static MethodHandle arrayElementSetter(Class<?> array) {
        return arrayElementVarHandle(array).accessor("set");
    }

    public static MethodHandle arrayLength(Class<?> array) {
        return new MethodHandle(MethodType.methodType(int.class, array), arguments -> Array.getLength(arguments[0]));
    }

    public static MethodHandle arrayConstructor(Class<?> array) {
        return new MethodHandle(MethodType.methodType(array, int.class),
                arguments -> Array.newInstance(array.getComponentType(), (Integer) arguments[0]));
    }
}

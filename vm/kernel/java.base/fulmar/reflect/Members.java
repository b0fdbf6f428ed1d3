package fulmar.reflect;

import fulmar.Vm;
import java.lang.reflect.Constructor;
import java.lang.reflect.ConstructorPatch;
import java.lang.reflect.Field;
import java.lang.reflect.FieldPatch;
import java.lang.reflect.Method;
import java.lang.reflect.MethodPatch;
import java.lang.reflect.Modifier;
import java.util.ArrayList;

/** Makes the objects that stand for a class's members. A method's slot is its address, and a field's its record. */
public final class Members {
    private static final int FIELD_FLAGS = 0x50df;
    private static final int METHOD_FLAGS = 0x1dff;
    /** The packer sets this flag on what the kernel adds to the JDK's classes. */
    private static final int INJECTED = 0x8000;
    private static final int DECLARED_SYNCHRONIZED = 0x2_0000;

    private Members() {}

    public static Field[] fields(Class<?> type, boolean publicOnly) {
        int[] members = fieldRecords(type);
        ArrayList<Field> fields = new ArrayList<>(members.length / 2);
        for (int i = 0; i < members.length; i += 2) {
            int flags = flags(Mirror.fieldFlags(type, members[i]), members[i + 1]);
            // The packer keeps a lambda's only instance in a field that java's lambdas do not have.
            if (isListed(flags, publicOnly) && !(Modifier.isStatic(flags) && type.isHidden())) {
                fields.add(field(type, members[i], members[i + 1]));
            }
        }
        return fields.toArray(new Field[0]);
    }

    public static Method[] methods(Class<?> type, boolean publicOnly) {
        ArrayList<Method> methods = new ArrayList<>();
        DerivedClass derived = ClassPatch.of(type).derived;
        if (derived != null) {
            for (Method method : derived.declaredMethods()) {
                if (isListed(method.getModifiers(), publicOnly)) {
                    methods.add(method);
                }
            }
        }
        int[] members = executables(type);
        for (int i = 0; i < members.length; i += 2) {
            int flags = flags(Vm.methodFlags(members[i]), members[i + 1]);
            if (!Vm.methodName(members[i]).startsWith("<") && isListed(flags, publicOnly)) {
                methods.add(method(type, members[i], members[i + 1]));
            }
        }
        return methods.toArray(new Method[0]);
    }

    public static Constructor<?>[] constructors(Class<?> type, boolean publicOnly) {
        ArrayList<Constructor<?>> constructors = new ArrayList<>();
        int[] members = executables(ownerOfConstructors(type));
        for (int i = 0; i < members.length; i += 2) {
            int flags = flags(Vm.methodFlags(members[i]), members[i + 1]);
            if (Vm.methodName(members[i]).equals("<init>") && isListed(flags, publicOnly)) {
                constructors.add(constructor(type, members[i], members[i + 1]));
            }
        }
        return constructors.toArray(new Constructor<?>[0]);
    }

    /** The field that an instruction would mean by this class, name and descriptor, or null. */
    public static Field resolveField(Class<?> named, String name, String descriptor) {
        Omissions.requireMembers(named);
        int[] position = new int[1];
        Class<?> type = lookUpField(named, name, descriptor, position);
        return type == null ? null : field(type, position[0], recordIn(fieldRecords(type), position[0]));
    }

    /** The same for a method. */
    public static Method resolveMethod(Class<?> named, String name, String descriptor) {
        Omissions.requireMembers(named);
        int method = lookUpMethod(named, name, descriptor);
        Class<?> type = method == 0 ? null : Vm.methodClass(method);
        return type == null ? null : method(type, method, recordOf(type, method));
    }

    /** The same for a constructor. */
    public static Constructor<?> resolveConstructor(Class<?> type, String descriptor) {
        Omissions.requireMembers(type);
        Class<?> owner = ownerOfConstructors(type);
        int method = lookUpMethod(owner, "<init>", descriptor);
        return method == 0 ? null : constructor(type, method, recordOf(owner, method));
    }

    /** Returns the class that declares the field and sets {@code position[0]}, or returns null. */
    private static native Class<?> lookUpField(Class<?> named, String name, String descriptor, int[] position);

    /** Returns 0 if there is none. */
    private static native int lookUpMethod(Class<?> named, String name, String descriptor);

    // The packer watches these three: a program that cannot reach one needs no members kept for it.

    private static Field field(Class<?> type, int position, int record) {
        int flags = flags(Mirror.fieldFlags(type, position), record);
        boolean trustsFinals = Modifier.isStatic(flags) || type.getSuperclass() == Record.class || type.isHidden();
        return FieldPatch.make(type, Mirror.fieldName(type, position).intern(),
                Types.type(Mirror.fieldDescriptor(type, position)), flags & FIELD_FLAGS,
                Modifier.isFinal(flags) && trustsFinals, record, signature(record), bytes(record, Metadata.ANNOTATIONS));
    }

    private static Method method(Class<?> type, int method, int record) {
        String descriptor = Mirror.methodDescriptor(method);
        return MethodPatch.make(type, Vm.methodName(method).intern(), Types.parameters(descriptor),
                Types.result(descriptor), exceptions(record), flags(Vm.methodFlags(method), record) & METHOD_FLAGS,
                method, signature(record), bytes(record, Metadata.ANNOTATIONS),
                bytes(record, Metadata.PARAMETER_ANNOTATIONS), bytes(record, Metadata.DEFAULT_VALUE));
    }

    private static Constructor<?> constructor(Class<?> type, int method, int record) {
        return ConstructorPatch.make(type, Types.parameters(Mirror.methodDescriptor(method)), exceptions(record),
                flags(Vm.methodFlags(method), record) & METHOD_FLAGS, method, signature(record),
                bytes(record, Metadata.ANNOTATIONS), bytes(record, Metadata.PARAMETER_ANNOTATIONS));
    }

    private static Class<?> ownerOfConstructors(Class<?> type) {
        return ClassPatch.of(type).derived instanceof ProxyClass ? ProxyBase.class : type;
    }

    /** The record of a method or a constructor, or 0 if the class only borrows it. */
    public static int recordOf(Class<?> type, int method) {
        return recordIn(executables(type), method);
    }

    private static int recordIn(int[] members, int member) {
        for (int i = 0; i < members.length; i += 2) {
            if (members[i] == member) {
                return members[i + 1];
            }
        }
        return 0;
    }

    /** Each field's position and then its record, in the order of declaration where that is known. */
    private static int[] fieldRecords(Class<?> type) {
        Omissions.requireMembers(type);
        int count = 0;
        while (Mirror.fieldName(type, count) != null) {
            count++;
        }
        int[] records = Metadata.list(Metadata.of(type, Metadata.FIELDS));
        int[] members = new int[2 * count];
        for (int i = 0; i < count; i++) {
            int record = records.length == 0 ? 0 : records[i];
            members[2 * i] = record == 0 ? i : Metadata.entry(record, Metadata.POSITION);
            members[2 * i + 1] = record;
        }
        return members;
    }

    /** Each method and then its record, in the order of declaration where that is known. */
    private static int[] executables(Class<?> type) {
        Omissions.requireMembers(type);
        int count = 0;
        while (Mirror.method(type, count) != 0) {
            count++;
        }
        int[] records = Metadata.list(Metadata.of(type, Metadata.METHODS));
        int[] members = new int[2 * count];
        for (int i = 0; i < count; i++) {
            int record = records.length == 0 ? 0 : records[i];
            members[2 * i] = Mirror.method(type, record == 0 ? i : Metadata.entry(record, Metadata.POSITION));
            members[2 * i + 1] = record;
        }
        return members;
    }

    private static boolean isListed(int flags, boolean publicOnly) {
        return (flags & INJECTED) == 0 && (!publicOnly || Modifier.isPublic(flags));
    }

    /** The flags that the member was declared with, which a patch or a stub may not have kept. */
    private static int flags(int packed, int record) {
        int declared = Metadata.entry(record, Metadata.MODIFIERS);
        return declared != 0 ? declared : packed | ((packed & DECLARED_SYNCHRONIZED) == 0 ? 0 : Modifier.SYNCHRONIZED);
    }

    private static String signature(int record) {
        return Metadata.text(Metadata.entry(record, Metadata.SIGNATURE));
    }

    private static Class<?>[] exceptions(int record) {
        return Metadata.classes(Metadata.entry(record, Metadata.EXCEPTIONS));
    }

    private static byte[] bytes(int record, int entry) {
        return Metadata.bytes(Metadata.entry(record, entry));
    }
}

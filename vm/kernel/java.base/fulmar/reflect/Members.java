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
        Omissions.requireMembers(type);
        int count = 0;
        while (Mirror.fieldName(type, count) != null) {
            count++;
        }
        int[] records = Metadata.list(Metadata.of(type, Metadata.FIELDS));
        boolean trustsFinals = type.getSuperclass() == Record.class || type.isHidden();
        ArrayList<Field> fields = new ArrayList<>(count);
        for (int i = 0; i < count; i++) {
            int record = records.length == 0 ? 0 : records[i];
            int position = record == 0 ? i : Metadata.entry(record, Metadata.POSITION);
            int flags = flags(Mirror.fieldFlags(type, position), record);
            // The packer keeps a lambda's only instance in a field that java's lambdas do not have.
            if (isListed(flags, publicOnly) && !(Modifier.isStatic(flags) && type.isHidden())) {
                fields.add(FieldPatch.make(type, Mirror.fieldName(type, position).intern(),
                        Types.type(Mirror.fieldDescriptor(type, position)), flags & FIELD_FLAGS,
                        Modifier.isFinal(flags) && (trustsFinals || Modifier.isStatic(flags)),
                        record, signature(record), bytes(record, Metadata.ANNOTATIONS)));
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
            int method = members[i];
            int record = members[i + 1];
            String name = Vm.methodName(method);
            int flags = flags(Vm.methodFlags(method), record);
            if (!name.startsWith("<") && isListed(flags, publicOnly)) {
                String descriptor = Mirror.methodDescriptor(method);
                methods.add(MethodPatch.make(type, name.intern(), Types.parameters(descriptor),
                        Types.result(descriptor), exceptions(record), flags & METHOD_FLAGS, method, signature(record),
                        bytes(record, Metadata.ANNOTATIONS), bytes(record, Metadata.PARAMETER_ANNOTATIONS),
                        bytes(record, Metadata.DEFAULT_VALUE)));
            }
        }
        return methods.toArray(new Method[0]);
    }

    public static Constructor<?>[] constructors(Class<?> type, boolean publicOnly) {
        ArrayList<Constructor<?>> constructors = new ArrayList<>();
        boolean isProxy = ClassPatch.of(type).derived instanceof ProxyClass;
        int[] members = executables(isProxy ? ProxyBase.class : type);
        for (int i = 0; i < members.length; i += 2) {
            int method = members[i];
            int record = members[i + 1];
            int flags = flags(Vm.methodFlags(method), record);
            if (Vm.methodName(method).equals("<init>") && isListed(flags, publicOnly)) {
                constructors.add(ConstructorPatch.make(type, Types.parameters(Mirror.methodDescriptor(method)),
                        exceptions(record), flags & METHOD_FLAGS, method, signature(record),
                        bytes(record, Metadata.ANNOTATIONS), bytes(record, Metadata.PARAMETER_ANNOTATIONS)));
            }
        }
        return constructors.toArray(new Constructor<?>[0]);
    }

    /** The record of a method or a constructor, or 0 if the class only borrows it. */
    public static int recordOf(Class<?> type, int method) {
        int[] members = executables(type);
        for (int i = 0; i < members.length; i += 2) {
            if (members[i] == method) {
                return members[i + 1];
            }
        }
        return 0;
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

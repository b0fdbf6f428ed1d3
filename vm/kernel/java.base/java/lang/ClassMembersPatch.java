package java.lang;

import fulmar.Modules;
import fulmar.link.Alias;
import fulmar.link.Patch;
import fulmar.link.Substitute;
import fulmar.reflect.Members;
import fulmar.reflect.Metadata;
import fulmar.reflect.Mirror;
import fulmar.reflect.Omissions;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.RecordComponentPatch;
import jdk.internal.reflect.ConstantPool;
import jdk.internal.reflect.ConstantPoolPatch;

/** A class's members, annotations and generic signature. */
@Patch(Class.class)
final class ClassMembersPatch {
    @Alias private transient volatile Object[] enumConstants;

    private Class<?> type() {
        return (Class<?>) (Object) this;
    }

    @Substitute
    private Field[] getDeclaredFields0(boolean publicOnly) {
        return Members.fields(type(), publicOnly);
    }

    @Substitute
    private Method[] getDeclaredMethods0(boolean publicOnly) {
        return Members.methods(type(), publicOnly);
    }

    @Substitute
    private Constructor<?>[] getDeclaredConstructors0(boolean publicOnly) {
        return Members.constructors(type(), publicOnly);
    }

    @Substitute
    private boolean isRecord0() {
        return true;
    }

    @Substitute
    private RecordComponent[] getRecordComponents0() throws NoSuchMethodException {
        Metadata[] records = Metadata.of(type()).records(Metadata.RECORD_COMPONENTS);
        RecordComponent[] components = new RecordComponent[records.length];
        for (int i = 0; i < records.length; i++) {
            components[i] = RecordComponentPatch.make(type(), records[i]);
        }
        return components;
    }

    @Substitute
    private String getGenericSignature0() {
        Metadata record = Metadata.of(type());
        return record.has(Metadata.SIGNATURE) ? record.signature(supertypeDescriptors()) : null;
    }

    private String supertypeDescriptors() {
        Class<?> superclass = type().isInterface() ? Object.class : type().getSuperclass();
        StringBuilder descriptors = new StringBuilder(superclass == null ? "" : "L" + superclass.getName() + ";");
        for (Class<?> implemented : type().getInterfaces()) {
            descriptors.append('L').append(implemented.getName()).append(';');
        }
        return descriptors.toString().replace('.', '/');
    }

    @Substitute
    byte[] getRawAnnotations() {
        return Metadata.of(type()).bytes(Metadata.ANNOTATIONS);
    }

    @Substitute
    byte[] getRawTypeAnnotations() {
        return Metadata.of(type()).bytes(Metadata.TYPE_ANNOTATIONS);
    }

    @Substitute
    ConstantPool getConstantPool() {
        return ConstantPoolPatch.of(type());
    }

    @Substitute
    public boolean isEnum() {
        return type().getSuperclass() == Enum.class;
    }

    /** Most programs use enums, and should not link reflection for them. */
    @Substitute
    Object[] getEnumConstantsShared() {
        if (enumConstants == null && isEnum()) {
            int values = Mirror.find(type(), "values", "()[");
            if (values != 0) {
                enumConstants = (Object[]) Mirror.callObject(values, null);
            } else if (Modules.isLibrary(type())) {
                throw Omissions.error(type());
            }
        }
        return enumConstants;
    }

    /** The JDK joins the names with a stream, which every user of reflection would link. */
    @Substitute
    private String methodToString(String name, Class<?>[] parameters) {
        StringBuilder text = new StringBuilder(type().getName() + '.' + name + '(');
        for (int i = 0; parameters != null && i < parameters.length; i++) {
            text.append(i == 0 ? "" : ",").append(parameters[i] == null ? "null" : parameters[i].getName());
        }
        return text.append(')').toString();
    }
}

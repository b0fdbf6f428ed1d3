package java.lang.invoke;

import fulmar.Vm;
import fulmar.link.Patch;
import fulmar.link.Substitute;
import java.lang.reflect.Field;
import java.nio.ByteBuffer;

@Patch(value = VarHandle.class, replacesInitializer = true)
final class VarHandlePatch {
    /** The JDK has a class of handle for each kind of variable and each type. */
    @Patch(value = VarHandles.class, replacesInitializer = true)
    static final class Factories {
        @Substitute
        static VarHandle makeFieldHandle(MemberName member, Class<?> receiver, Class<?> type, boolean writesFinals) {
            if (member.isStatic()) {
                Vm.initialize(member.getDeclaringClass());
            }
            Field field = (Field) MemberNamePatch.of(member).member;
            boolean isReadOnly = member.isFinal() && !writesFinals;
            return new VariableHandle(MemoryVariable.ofField(field, receiver, isReadOnly), false);
        }

        @Substitute
        static VarHandle makeArrayElementHandle(Class<?> array) {
            return new VariableHandle(MemoryVariable.ofElement(array), false);
        }

        @Substitute
        static VarHandle byteArrayViewHandle(Class<?> view, boolean isBigEndian) {
            return new VariableHandle(new ViewVariable(byte[].class, view, isBigEndian), false);
        }

        @Substitute
        static VarHandle makeByteBufferViewHandle(Class<?> view, boolean isBigEndian) {
            return new VariableHandle(new ViewVariable(ByteBuffer.class, view, isBigEndian), false);
        }
    }

    private VariableHandle self() {
        return (VariableHandle) (Object) this;
    }

    @Substitute
    public boolean isAccessModeSupported(VarHandle.AccessMode mode) {
        return self().variable.supports(mode);
    }

    /** The JDK's would link a formatter. */
    @Substitute
    @Override
    public String toString() {
        return "VarHandle[varType=" + self().varType().getName() + ", coord=" + self().coordinateTypes() + "]";
    }
}

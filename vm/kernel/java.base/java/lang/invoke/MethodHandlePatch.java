package java.lang.invoke;

import static java.lang.invoke.FormHandle.formOf;

import fulmar.invoke.ArrayForms;
import fulmar.invoke.Form;
import fulmar.link.Alias;
import fulmar.link.Patch;
import fulmar.link.Stable;
import fulmar.link.Substitute;
import fulmar.link.Transparent;
import java.util.List;
import jdk.internal.misc.Unsafe;

/**
 * The JDK checks the types of handles and the access to members. What it would then compile is a {@link Form}.
 * The packer turns calls of {@code invoke} and {@code invokeExact} into calls of {@link PolymorphicCalls}.
 */
@Patch(value = MethodHandle.class, replacesInitializer = true)
abstract class MethodHandlePatch {
    /** Its settings are all for compiling. */
    @Patch(value = MethodHandleStatics.class, replacesInitializer = true)
    static final class Statics {
        @Alias static final Unsafe UNSAFE = Unsafe.getUnsafe();
    }

    @Alias private MethodType type;
    /** For the calls whose types are not its own. */
    @Stable private Linkages linkages;

    @Substitute
    MethodHandlePatch(MethodType type, LambdaForm form) {
        // The handle itself is an argument of a call.
        MethodType.checkSlotCount(type.parameterSlotCount() + 1);
        this.type = type;
    }

    @Alias
    @Transparent
    abstract MethodType type();

    @Alias
    abstract MethodHandle asType(MethodType wanted);

    @Alias
    private native MethodType asSpreaderChecks(Class<?> arrayType, int position, int length);

    @Alias
    abstract boolean asCollectorChecks(Class<?> arrayType, int position, int length);

    /** The form of {@code asType(site)}. */
    @Transparent
    final Form formFor(MethodType site) {
        Form form = Linkages.find(linkages, site, null);
        return form != null ? form : link(site);
    }

    private Form link(MethodType site) {
        Form form = formOf(asType(site));
        synchronized (Linkages.class) {
            linkages = Linkages.add(linkages, site, null, form);
        }
        return form;
    }

    @Substitute
    @Transparent
    public Object invokeWithArguments(Object... arguments) throws Throwable {
        int count = arguments == null ? 0 : arguments.length;
        Form form = formFor(MethodType.genericMethodType(count));
        return form.call(ArrayForms.elements(arguments, 'L', 0, count, null)).reference;
    }

    @Alias
    @Transparent
    abstract Object invokeWithArguments(List<?> arguments) throws Throwable;

    @Substitute
    public MethodHandle bindTo(Object receiver) {
        type.leadingReferenceParameter();
        return MethodHandles.insertArguments((MethodHandle) (Object) this, 0, new Object[] {receiver});
    }

    @Substitute
    public MethodHandle asSpreader(int position, Class<?> arrayType, int length) {
        MethodHandle spread = asType(asSpreaderChecks(arrayType, position, length));
        MethodType spreading = spread.type().replaceParameterTypes(position, position + length, arrayType);
        return new FormHandle(spreading, ArrayForms.spread(formOf(spread), position, arrayType, length));
    }

    @Substitute
    public MethodHandle asCollector(int position, Class<?> arrayType, int length) {
        asCollectorChecks(arrayType, position, length);
        return new FormHandle(type.asCollectorType(arrayType, position, length),
                ArrayForms.collect(formOf((MethodHandle) (Object) this), position, arrayType, length));
    }
}

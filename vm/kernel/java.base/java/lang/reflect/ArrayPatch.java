package java.lang.reflect;

import fulmar.link.Patch;
import fulmar.link.Substitute;
import java.util.Objects;

@Patch(Array.class)
final class ArrayPatch {
    private static final int MAX_DIMENSIONS = 255;

    /** The component is not void, and has room for one more dimension. */
    private static native Object allocate(Class<?> component, int length);

    @Substitute
    private static Object newArray(Class<?> component, int length) {
        if (component != null && length < 0) {
            throw new NegativeArraySizeException(Integer.toString(length));
        }
        if (component == void.class || component.isArray() && component.getName().lastIndexOf('[') + 1 == MAX_DIMENSIONS) {
            throw new IllegalArgumentException();
        }
        return allocate(component, length);
    }

    @Substitute
    private static Object multiNewArray(Class<?> element, int[] lengths) {
        Objects.requireNonNull(element);
        if (lengths.length == 0 || lengths.length > MAX_DIMENSIONS) {
            throw new IllegalArgumentException("Wrong number of dimensions");
        }
        for (int length : lengths) {
            if (length < 0) {
                throw new NegativeArraySizeException(Integer.toString(length));
            }
        }
        Class<?> component = element;
        for (int i = 1; i < lengths.length; i++) {
            component = newArray(component, 0).getClass();
        }
        return fill(component, lengths, 0);
    }

    private static Object fill(Class<?> component, int[] lengths, int dimension) {
        Object array = newArray(component, lengths[dimension]);
        if (dimension + 1 < lengths.length) {
            Object[] rows = (Object[]) array;
            Class<?> inner = component.getComponentType();
            for (int i = 0; i < rows.length; i++) {
                rows[i] = fill(inner, lengths, dimension + 1);
            }
        }
        return array;
    }
}

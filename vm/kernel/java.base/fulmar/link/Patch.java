package fulmar.link;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Merges this class's members into a library class when a program is packed.
 *
 * <p>Every mention of the patch then means its target. Members without an annotation are added to
 * the target, except a constructor without parameters, which is dropped.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface Patch {
    Class<?> value() default void.class;

    /** The target's binary name, for a class that the patch cannot see. */
    String name() default "";

    /** Whether the patch's static initialiser, or its lack of one, replaces the target's. */
    boolean replacesInitializer() default false;
}

package fulmar.link;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a step between a call by a handle or by reflection and its target, which the VM sees through.
 *
 * <p>A caller-sensitive method does not count it as a caller. A trace always inlines it, and takes the final fields
 * that it reads from a constant object for constants. Recursion is so unrolled, but a loop stays a loop.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.METHOD, ElementType.CONSTRUCTOR})
public @interface Transparent {}

import java.io.*;
import java.lang.annotation.*;
import java.lang.reflect.*;
import java.util.*;

/** Annotations on uses of types, in every place where reflection finds them. */
public class TypeAnnotations {
    @Retention(RetentionPolicy.RUNTIME) @Target({ElementType.TYPE_USE, ElementType.TYPE_PARAMETER}) @Repeatable(Many.class)
    @interface At { int value(); }

    @Retention(RetentionPolicy.RUNTIME) @Target({ElementType.TYPE_USE, ElementType.TYPE_PARAMETER})
    @interface Many { At[] value(); }

    /** Nothing but the annotation's value names its classes. */
    @Retention(RetentionPolicy.RUNTIME) @Target(ElementType.TYPE_USE)
    @interface Rich { Class<?> type(); Unit unit(); long[] limits(); String text() default "none"; }

    @Target(ElementType.TYPE_USE) @interface Invisible {}

    enum Unit { METRE }

    static class Sample<@At(1) K extends @At(2) Number & @At(3) Comparable<@At(4) K>, @At(5) @At(6) V>
            extends @At(7) ArrayList<@At(8) V> implements @At(9) Serializable, Comparable<@At(10) String> {
        @At(11) int plain;
        @At(12) String @At(13) [] @At(14) [] grid;
        Map<@At(15) ? extends @At(16) K, @Invisible List<? super @At(17) V @At(18) []>> nested;
        @At(19) Sample<K, @At(20) V>.@At(21) Inner inner;
        List<@Rich(type = BitSet.class, unit = Unit.METRE, limits = {1, Long.MIN_VALUE}) Long> rich;
        String bare;

        class Inner {
            @At(22) Inner(@At(23) Sample<K, V> Sample.this, @At(24) long size) throws @At(25) IOException {}
        }

        <@At(26) E extends @At(27) Exception> @At(28) Set<@At(29) E> method(
                @At(30) Sample<K, V> this, int first, @At(31) K second, @At(32) V @At(33) ... rest)
                throws IOException, @At(34) E {
            @At(35) Object local = (@At(36) Object) new @At(37) String();
            return null;
        }

        @Override public int compareTo(String other) { return 0; }
    }

    record Row(int bare, @At(38) List<@At(39) String> names) {}

    static void showParameters(GenericDeclaration declaration) {
        for (TypeVariable<?> variable : declaration.getTypeParameters()) {
            Attempts.print(variable, variable.getAnnotationsByType(At.class), variable.getAnnotatedBounds());
        }
    }

    static void show(Executable member) {
        showParameters(member);
        Attempts.print(member.getAnnotatedReturnType(), member.getAnnotatedReceiverType(),
                member.getAnnotatedParameterTypes(), member.getAnnotatedExceptionTypes());
        for (Parameter parameter : member.getParameters()) {
            Attempts.print(parameter.getAnnotatedType());
        }
    }

    public static void main(String[] args) throws Exception {
        showParameters(Sample.class);
        Attempts.print(Sample.class.getAnnotatedSuperclass(), Sample.class.getAnnotatedInterfaces());
        for (Field field : Sample.class.getDeclaredFields()) {
            if (!field.getName().equals("rich")) {
                Attempts.print(field.getAnnotatedType(), field.getAnnotatedType().getAnnotatedOwnerType());
            }
        }
        AnnotatedType list = Sample.class.getDeclaredField("rich").getAnnotatedType();
        Rich rich = ((AnnotatedParameterizedType) list).getAnnotatedActualTypeArguments()[0].getAnnotation(Rich.class);
        Attempts.print(rich.type(), rich.unit(), rich.limits(), rich.text());
        show(Sample.class.getDeclaredMethod("method", int.class, Number.class, Object[].class));
        show(Sample.Inner.class.getDeclaredConstructors()[0]);
        for (RecordComponent component : Row.class.getRecordComponents()) {
            Attempts.print(component.getAnnotatedType(), component.getAccessor().getAnnotatedReturnType());
        }
        show(Row.class.getDeclaredConstructors()[0]);
        Attempts.print(ArrayList.class.getAnnotatedSuperclass(), int[].class.getAnnotatedInterfaces());
    }
}

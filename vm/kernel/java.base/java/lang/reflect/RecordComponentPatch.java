package java.lang.reflect;

import fulmar.link.Alias;
import fulmar.link.Patch;
import fulmar.reflect.Metadata;
import fulmar.reflect.Types;

@Patch(RecordComponent.class)
public final class RecordComponentPatch {
    @Alias private Class<?> clazz;
    @Alias private String name;
    @Alias private Class<?> type;
    @Alias private Method accessor;
    @Alias private String signature;
    @Alias private byte[] annotations;
    @Alias private byte[] typeAnnotations;

    @Alias
    private RecordComponentPatch() {}

    public static RecordComponent make(Class<?> owner, Metadata record) throws NoSuchMethodException {
        String descriptor = record.text(Metadata.DESCRIPTOR);
        RecordComponentPatch component = new RecordComponentPatch();
        component.clazz = owner;
        component.name = record.text(Metadata.NAME).intern();
        component.type = Types.type(descriptor);
        component.accessor = owner.getDeclaredMethod(component.name);
        component.signature = record.signature(descriptor);
        component.annotations = record.bytes(Metadata.ANNOTATIONS);
        component.typeAnnotations = record.bytes(Metadata.TYPE_ANNOTATIONS);
        return (RecordComponent) (Object) component;
    }
}

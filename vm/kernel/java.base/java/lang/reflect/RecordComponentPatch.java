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

    public static RecordComponent make(Class<?> owner, int record) throws NoSuchMethodException {
        RecordComponentPatch component = new RecordComponentPatch();
        component.clazz = owner;
        component.name = Metadata.text(Metadata.entry(record, Metadata.COMPONENT_NAME)).intern();
        component.type = Types.type(Metadata.text(Metadata.entry(record, Metadata.COMPONENT_TYPE)));
        component.accessor = owner.getDeclaredMethod(component.name);
        component.signature = Metadata.text(Metadata.entry(record, Metadata.SIGNATURE));
        component.annotations = Metadata.bytes(Metadata.entry(record, Metadata.ANNOTATIONS));
        component.typeAnnotations = Metadata.bytes(Metadata.entry(record, Metadata.TYPE_ANNOTATIONS));
        return (RecordComponent) (Object) component;
    }
}

package java.beans;

import fulmar.link.Alias;
import fulmar.link.Patch;
import fulmar.link.Substitute;
import java.lang.ref.Reference;

@Patch(BeanDescriptor.class)
final class BeanDescriptorPatch extends FeatureDescriptor {
    @Alias private Reference<? extends Class<?>> beanClassRef;
    @Alias private Reference<? extends Class<?>> customizerClassRef;

    /** Leaves out the annotation that describes a Swing container. */
    @Substitute
    BeanDescriptorPatch(Class<?> bean, Class<?> customizer) {
        beanClassRef = getWeakReference(bean);
        customizerClassRef = getWeakReference(customizer);
        setName(bean.getName().substring(bean.getName().lastIndexOf('.') + 1));
        JavaBean described = bean.getAnnotation(JavaBean.class);
        if (described != null) {
            setPreferred(true);
            setShortDescription(described.description().isEmpty() ? null : described.description());
        }
    }
}

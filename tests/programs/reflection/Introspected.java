// It tests what is packed, which compiled code does not change.
//! configs: interpreter

import java.beans.*;
import java.lang.management.MemoryUsage;

/** Introspection reads the properties of one of the library's objects. */
public class Introspected {
    public static void main(String[] args) throws Exception {
        Object usage = new MemoryUsage(1, 2, 3, 4);
        for (PropertyDescriptor property : Introspector.getBeanInfo(usage.getClass(), Object.class).getPropertyDescriptors()) {
            try { System.out.println(property.getName() + "=" + property.getReadMethod().invoke(usage)); }
            catch (ReflectiveOperationException e) { System.err.println(e.getCause()); }
        }
    }
}

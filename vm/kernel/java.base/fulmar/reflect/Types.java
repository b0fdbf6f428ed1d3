package fulmar.reflect;

import fulmar.Vm;

/** Turns descriptors into classes. */
public final class Types {
    private Types() {}

    public static Class<?> type(String descriptor) {
        Class<?> type = Vm.findClass(descriptor);
        if (type == null) {
            throw new NoClassDefFoundError(descriptor.substring(descriptor.indexOf('L') + 1, descriptor.length() - 1));
        }
        return type;
    }

    public static Class<?>[] parameters(String method) {
        int count = 0;
        for (int at = 1; method.charAt(at) != ')'; at = end(method, at)) {
            count++;
        }
        Class<?>[] types = new Class<?>[count];
        for (int i = 0, at = 1; i < count; i++) {
            types[i] = type(method.substring(at, at = end(method, at)));
        }
        return types;
    }

    public static Class<?> result(String method) {
        return type(method.substring(method.lastIndexOf(')') + 1));
    }

    private static int end(String descriptors, int start) {
        while (descriptors.charAt(start) == '[') {
            start++;
        }
        return (descriptors.charAt(start) == 'L' ? descriptors.indexOf(';', start) : start) + 1;
    }
}

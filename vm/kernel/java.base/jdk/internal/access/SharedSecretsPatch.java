package jdk.internal.access;

import fulmar.Vm;
import fulmar.link.Alias;
import fulmar.link.Patch;
import fulmar.link.Substitute;

@Patch(value = SharedSecrets.class, replacesInitializer = true)
final class SharedSecretsPatch {
    @Alias private static JavaLangAccess javaLangAccess;

    @Substitute
    public static JavaLangAccess getJavaLangAccess() {
        if (javaLangAccess == null) {
            SystemPatch.setJavaLangAccess();
        }
        return javaLangAccess;
    }

    @Substitute
    private static void ensureClassInitialized(Class<?> type) {
        Vm.initialize(type);
    }

    /** Direct buffers ask whether references are still being cleaned, and then sleep and retry anyway. */
    @Substitute
    public static JavaLangRefAccess getJavaLangRefAccess() {
        return new JavaLangRefAccess() {
            @Override
            public boolean waitForReferenceProcessing() {
                return false;
            }

            @Override
            public void runFinalization() {}
        };
    }
}

package java.util.prefs;

import fulmar.link.Alias;
import fulmar.link.Patch;
import fulmar.link.Substitute;

@Patch(AbstractPreferences.class)
final class AbstractPreferencesPatch {
    @Alias private AbstractPreferences root;

    /** A tree that is not the file system's cannot be its user tree, so there is no need to open that. */
    @Substitute
    public boolean isUserNode() {
        PreferencesFactory factory = PreferencesPatch.factory;
        if (factory.getClass() == FileSystemPreferencesFactory.class && !(root instanceof FileSystemPreferences)) return false;
        return root == factory.userRoot();
    }
}

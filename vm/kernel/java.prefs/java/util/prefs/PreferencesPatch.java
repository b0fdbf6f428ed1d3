package java.util.prefs;

import fulmar.link.Alias;
import fulmar.link.Patch;

@Patch(Preferences.class)
final class PreferencesPatch {
    @Alias static PreferencesFactory factory;
}

import java.util.prefs.AbstractPreferences;

/** Borrows the Base64 encoder of the preferences, as Paho's MQTT client does. Their XML export never runs. */
public class PrefsSubclass extends AbstractPreferences {
    String stored;

    PrefsSubclass() { super(null, ""); }

    protected void putSpi(String key, String value) { stored = value; }
    protected String getSpi(String key) { return null; }
    protected void removeSpi(String key) {}
    protected void removeNodeSpi() {}
    protected String[] keysSpi() { return null; }
    protected String[] childrenNamesSpi() { return null; }
    protected AbstractPreferences childSpi(String name) { return null; }
    protected void syncSpi() {}
    protected void flushSpi() {}

    public static void main(String[] args) {
        PrefsSubclass preferences = new PrefsSubclass();
        preferences.putByteArray("k", new byte[3]);
        System.out.println(preferences.stored);
    }
}

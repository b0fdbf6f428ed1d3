package fulmar.security;

import fulmar.Table;
import java.security.Provider;
import java.util.Collection;
import java.util.Enumeration;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;

/**
 * One of the JDK's security providers, which registers a service only when it is first asked for.
 *
 * <p>The table {@code fulmar/providers} has, for each provider, its {@code info} and its {@code services}
 * by type and upper-case name or alias. A service is a list: its class, its algorithm, its aliases,
 * an empty string, and then its attributes' names and values by turns.
 */
public class PackedProvider extends Provider {
    private static final long serialVersionUID = 1;
    private static final String PROVIDERS = "fulmar/providers";

    private boolean isComplete;

    @SuppressWarnings("deprecation")
    protected PackedProvider(String name) {
        super(name, 17, (String) Table.open(PROVIDERS).get(name, "info"));
    }

    /** Null if the library has no provider of this name. */
    public static Provider named(String name) {
        return name.equals("SunJCE") ? com.sun.crypto.provider.SunJCE.getInstance()
                : Table.open(PROVIDERS).indexOf(name) < 0 ? null : new PackedProvider(name);
    }

    @Override
    public String getVersionStr() {
        return "17";
    }

    @Override
    public String toString() {
        return getName() + " version " + getVersionStr();
    }

    @Override
    public synchronized Service getService(String type, String algorithm) {
        Service service = super.getService(type, algorithm);
        if (service == null && !isComplete && algorithm != null
                && services().get(type, algorithm.toUpperCase(Locale.ROOT)) instanceof String[] fields) {
            service = PackedService.of(this, type, fields);
            putService(service);
        }
        return service;
    }

    @Override
    public Set<Service> getServices() {
        complete();
        return super.getServices();
    }

    @Override
    public String getProperty(String key) {
        // SecureRandom asks this of a service that it has just got.
        if (super.getProperty(key) == null && !key.endsWith(" ThreadSafe")) {
            complete();
        }
        return super.getProperty(key);
    }

    @Override
    public Object get(Object key) {
        complete();
        return super.get(key);
    }

    @Override
    public boolean containsKey(Object key) {
        complete();
        return super.containsKey(key);
    }

    @Override
    public int size() {
        complete();
        return super.size();
    }

    @Override
    public Enumeration<Object> keys() {
        complete();
        return super.keys();
    }

    @Override
    public Set<Object> keySet() {
        complete();
        return super.keySet();
    }

    @Override
    public Set<Map.Entry<Object, Object>> entrySet() {
        complete();
        return super.entrySet();
    }

    @Override
    public Collection<Object> values() {
        complete();
        return super.values();
    }

    @Override
    public Enumeration<Object> elements() {
        complete();
        return super.elements();
    }

    @Override
    public Object getOrDefault(Object key, Object otherwise) {
        complete();
        return super.getOrDefault(key, otherwise);
    }

    @Override
    public boolean containsValue(Object value) {
        complete();
        return super.containsValue(value);
    }

    @Override
    public boolean contains(Object value) {
        complete();
        return super.contains(value);
    }

    @Override
    public void forEach(BiConsumer<? super Object, ? super Object> action) {
        complete();
        super.forEach(action);
    }

    private Table services() {
        return (Table) Table.open(PROVIDERS).get(getName(), "services");
    }

    private synchronized void complete() {
        if (!isComplete) {
            for (String type : services().keys()) {
                for (String name : ((Table) services().get(type)).keys()) {
                    getService(type, name);
                }
            }
            isComplete = true;
        }
    }
}

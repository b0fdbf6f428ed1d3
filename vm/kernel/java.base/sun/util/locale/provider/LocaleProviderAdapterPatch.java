package sun.util.locale.provider;

import fulmar.SystemProperties;
import fulmar.Unsupported;
import fulmar.link.Alias;
import fulmar.link.Patch;
import fulmar.link.Substitute;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringTokenizer;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import sun.util.cldr.CLDRLocaleProviderAdapter;

/** Makes the adapters without reflection. */
@Patch(value = LocaleProviderAdapter.class, replacesInitializer = true)
final class LocaleProviderAdapterPatch {
    @Alias private static List<LocaleProviderAdapter.Type> adapterPreference = preference();
    @Alias private static Map<LocaleProviderAdapter.Type, LocaleProviderAdapter> adapterInstances = new HashMap<>();
    @Alias private static ConcurrentMap<?, ?> adapterCache = new ConcurrentHashMap<>();

    private static List<LocaleProviderAdapter.Type> preference() {
        String order = SystemProperties.get("java.locale.providers");
        List<LocaleProviderAdapter.Type> types = new ArrayList<>();
        StringTokenizer names = new StringTokenizer(order == null || order.isEmpty() ? "CLDR,JRE" : order, ", ");
        while (names.hasMoreTokens()) {
            String name = names.nextToken();
            if (name.equalsIgnoreCase("CLDR")) {
                types.add(LocaleProviderAdapter.Type.CLDR);
            } else if (name.equalsIgnoreCase("JRE") || name.equalsIgnoreCase("COMPAT")) {
                types.add(LocaleProviderAdapter.Type.JRE);
            } else {
                throw Unsupported.feature("the locale provider " + name);
            }
        }
        return types;
    }

    @Substitute
    public static synchronized LocaleProviderAdapter forType(LocaleProviderAdapter.Type type) {
        LocaleProviderAdapter adapter = adapterInstances.get(type);
        if (adapter == null) {
            adapter = type == LocaleProviderAdapter.Type.CLDR ? new CLDRLocaleProviderAdapter()
                    : type == LocaleProviderAdapter.Type.JRE ? new JRELocaleProviderAdapter()
                    : new FallbackLocaleProviderAdapter();
            adapterInstances.put(type, adapter);
        }
        return adapter;
    }
}

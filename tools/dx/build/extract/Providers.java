import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.Provider;
import java.security.Security;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Lists the security providers' services, as {@code fulmar.security.PackedProvider} describes them. */
final class Providers {
    private static final List<String> NAMES = List.of("SUN", "SunRsaSign", "SunEC", "SunJSSE", "SunJCE");
    private static final List<String> ENGINE_PACKAGES =
            List.of("java.security", "java.security.cert", "javax.crypto", "javax.net.ssl", "javax.security.auth.login");
    private static final String SETTINGS = "conf/security/java.security";

    private Providers() {}

    static void write(Extract output) throws IOException, ReflectiveOperationException {
        Map<String, Object> providers = new LinkedHashMap<>();
        for (String name : NAMES) {
            Provider provider = Security.getProvider(name);
            providers.put(name, new TreeMap<>(Map.of("info", provider.getInfo(), "services", services(provider, output))));
        }
        output.table("providers", providers);
        output.table("security", settings());
    }

    private static Map<String, Map<String, String[]>> services(Provider provider, Extract output)
            throws IOException, ReflectiveOperationException {
        Map<String, Map<String, String[]>> byType = new TreeMap<>();
        List<Provider.Service> services = new ArrayList<>(provider.getServices());
        services.removeIf(service -> engine(service.getType()) == null);
        services.sort(Comparator.comparing(service -> service.getType() + service.getAlgorithm()));
        for (Provider.Service service : services) {
            List<String> names = names(service);
            Map<String, String[]> table = byType.computeIfAbsent(service.getType(), absent -> new TreeMap<>());
            names.forEach(name -> table.put(name.toUpperCase(Locale.ROOT), describe(service, names)));
            // A transformation such as AES/CBC/PKCS5Padding starts with its cipher's name.
            String expression = "(?i)^(" + String.join("|", names).replace(".", "\\.") + ")(/|$)";
            output.keep(engine(service.getType()) + "#getInstance~~" + expression, className(service) + "#<init>");
        }
        return byType;
    }

    /** The security properties. They list the absent providers too, since a user's file numbers its own after those. */
    private static Map<String, String> settings() throws IOException {
        Properties file = new Properties();
        try (InputStream in = Files.newInputStream(Path.of(System.getProperty("java.home"), SETTINGS))) {
            file.load(in);
        }
        Map<String, String> settings = new TreeMap<>();
        file.stringPropertyNames().forEach(key -> settings.put(key, file.getProperty(key)));
        return settings;
    }

    /** The class whose {@code getInstance} makes services of this type, or null. */
    private static String engine(String type) {
        return ENGINE_PACKAGES.stream()
                .map(name -> name + "." + type)
                .filter(name -> !type.equals("Policy") && Class.forName(Object.class.getModule(), name) != null)
                .findFirst()
                .orElse(null);
    }

    /** SunEC writes its nested classes' names with dots. */
    private static String className(Provider.Service service) {
        return service.getClassName().replaceFirst("(\\.[A-Z]\\w*)\\.", "$1\\$");
    }

    /** The algorithm, and then its aliases. */
    private static List<String> names(Provider.Service service) throws ReflectiveOperationException {
        Method getAliases = Provider.Service.class.getDeclaredMethod("getAliases");
        getAliases.setAccessible(true);
        Stream<String> aliases = ((List<?>) getAliases.invoke(service)).stream().map(String.class::cast);
        return Stream.concat(Stream.of(service.getAlgorithm()), aliases).toList();
    }

    private static String[] describe(Provider.Service service, List<String> names) {
        List<String> fields = new ArrayList<>(List.of(className(service)));
        fields.addAll(names);
        fields.add("");
        String prefix = service.getType() + "." + service.getAlgorithm() + " ";
        service.getProvider().stringPropertyNames().stream().filter(key -> key.startsWith(prefix)).sorted().forEach(
                key -> fields.addAll(List.of(key.substring(prefix.length()), service.getProvider().getProperty(key))));
        return fields.toArray(String[]::new);
    }
}

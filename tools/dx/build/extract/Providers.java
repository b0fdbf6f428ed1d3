import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.Provider;
import java.security.Security;
import java.util.ArrayList;
import java.util.Comparator;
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
        for (String name : NAMES) {
            output.table("providers/" + name, rows(Security.getProvider(name), output));
        }
        output.map("security", settings());
    }

    private static Map<String, List<String>> rows(Provider provider, Extract output)
            throws IOException, ReflectiveOperationException {
        Map<String, List<String>> rows = new TreeMap<>(Map.of("", List.of(provider.getInfo())));
        List<Provider.Service> services = new ArrayList<>(provider.getServices());
        services.removeIf(service -> engine(service.getType()) == null);
        services.sort(Comparator.comparing(service -> service.getType() + service.getAlgorithm()));
        for (Provider.Service service : services) {
            List<String> names = names(service);
            names.forEach(name -> rows.put(key(service, name), List.of(service.getAlgorithm())));
            rows.put(key(service, service.getAlgorithm()), describe(service, names));
            // A transformation such as AES/CBC/PKCS5Padding starts with its cipher's name.
            String expression = "(?i)^\\s*(" + String.join("|", names).replace(".", "\\.") + ")\\s*(/|$)";
            output.rule(engine(service.getType()) + "#getInstance~~" + expression, keep(List.of(service)));
        }
        // These ways to an implementation pass no name to getInstance.
        output.rule("called:java.security.Provider$Service#newInstance", keep(services));
        services.removeIf(service -> !service.getType().equals("KeyStore"));
        if (!services.isEmpty()) {
            output.rule("java.security.KeyStore#getInstance(java.io.File,char[],java.security.KeyStore$LoadStoreParameter,boolean)", keep(services));
        }
        return rows;
    }

    private static String key(Provider.Service service, String name) {
        return name.toUpperCase(Locale.ROOT) + " " + service.getType();
    }

    private static List<String> keep(List<Provider.Service> services) {
        return services.stream().map(service -> "keep " + className(service) + "#<init>").distinct().toList();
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

    private static List<String> describe(Provider.Service service, List<String> names) {
        List<String> fields = new ArrayList<>(List.of(className(service)));
        fields.addAll(names);
        fields.add("");
        String prefix = service.getType() + "." + service.getAlgorithm() + " ";
        service.getProvider().stringPropertyNames().stream().filter(key -> key.startsWith(prefix)).sorted().forEach(
                key -> fields.addAll(List.of(key.substring(prefix.length()), service.getProvider().getProperty(key))));
        return fields;
    }
}

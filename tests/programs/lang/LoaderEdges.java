import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.*;

/** Class loaders, packages, modules, services and bundles, given what is null, empty, absent or malformed. */
public class LoaderEdges {
    static final ClassLoader APP = ClassLoader.getSystemClassLoader();

    public interface Plugin {}

    public interface Broken {}

    public static class First implements Plugin {}

    public static class Second implements Plugin {}

    public static class Third implements Plugin {}

    public static class Hidden implements Broken {
        Hidden() {}
    }

    public static class Shy extends ListResourceBundle {
        Shy() {}

        @Override
        protected Object[][] getContents() {
            return new Object[0][];
        }
    }

    public static class Open extends Shy {}

    static class Serial extends ClassLoader {
        Serial(ClassLoader parent) {
            super("serial", parent);
        }

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            throw new ClassNotFoundException(name + (Thread.holdsLock(this) ? " under the loader's lock" : ""));
        }

        @SuppressWarnings("deprecation")
        void show() throws Exception {
            Attempts.print(isRegisteredAsParallelCapable(), getClassLoadingLock("a") == this, findLoadedClass("LoaderEdges"));
            Attempts.print(getClassLoadingLock("a") == getClassLoadingLock("a"), getClassLoadingLock("a") == getClassLoadingLock("b"));
            for (String name : new String[] {"LoaderEdges", "java.lang.String", "", "[I", "java/lang/String", "java.lang.String;"}) {
                Attempts.show(name, () -> loadClass(name));
            }
            Package own = definePackage("own", "title", "1.2", null, null, "3", null, new URL("file:/own/"));
            Attempts.print(own, own.isCompatibleWith("1.1"), own.isSealed(), own.isSealed(new URL("file:/own/")), getDefinedPackages());
            Attempts.show("twice", () -> definePackage("own", null, null, null, null, null, null, null));
            Attempts.print(getPackage("java.lang"), getPackage("absent"), Arrays.asList(getPackages()).contains(own));
            Attempts.print(getUnnamedModule().getPackages(), getResource("words") != null, getUnnamedModule().getClassLoader() == this);
        }
    }

    static class Parallel extends ClassLoader {
        static final boolean REGISTERED = registerAsParallelCapable();

        void show() {
            Attempts.print(REGISTERED, isRegisteredAsParallelCapable(), getClassLoadingLock("a") == getClassLoadingLock("a"),
                    getClassLoadingLock("a") == getClassLoadingLock("b"));
        }
    }

    static class Refused extends Serial {
        static final boolean REGISTERED = registerAsParallelCapable();

        Refused() {
            super(null);
        }
    }

    static void loaders() throws Exception {
        new Serial(APP).show();
        new Refused().show();
        new Parallel().show();
        Attempts.print(Refused.REGISTERED, APP.getName(), APP.getParent().getName(), APP.isRegisteredAsParallelCapable());
        for (ClassLoader loader : List.of(APP, ClassLoader.getPlatformClassLoader())) {
            Faults.showKind(() -> loader.loadClass(null));
            Faults.showKind(() -> loader.loadClass("LoaderEdges"));
            Faults.showKind(() -> loader.getResource(null));
            Faults.showKind(() -> loader.getResources(null));
            Faults.showKind(() -> loader.getResourceAsStream(null));
            Attempts.show("package", () -> loader.getDefinedPackage(null));
            Attempts.print(loader.getDefinedPackage(""), loader.getDefinedPackage("absent"), loader.getDefinedPackages());
        }
        Package own = LoaderEdges.class.getPackage();
        Package lang = String.class.getPackage();
        Attempts.print(own == APP.getDefinedPackage(""), own.isSealed(), own.isSealed(new URL("file:/")), own.getAnnotations());
        Attempts.print(lang, lang.isSealed(), lang.isSealed(new URL("file:/")), lang.getImplementationTitle());
        Attempts.print(APP.getParent().getDefinedPackage("java.lang"), Arrays.asList(Package.getPackages()).contains(lang));
        Faults.showKind(() -> own.isSealed(null));
        Attempts.show("compatible", () -> own.isCompatibleWith("1"));
        Attempts.print(int[].class.getProtectionDomain().getCodeSource(), First[].class.getProtectionDomain().getCodeSource());
        Runnable lambda = () -> {};
        Attempts.print(lambda.getClass().getProtectionDomain() == LoaderEdges.class.getProtectionDomain());
    }

    static void modules() throws Exception {
        Module own = LoaderEdges.class.getModule();
        Module base = String.class.getModule();
        Attempts.print(own.getDescriptor(), own.getLayer(), own.getPackages(), own.canUse(Plugin.class), base, base.getClassLoader());
        for (Module module : List.of(own, base)) {
            Attempts.print(module.canRead(own), module.canRead(base), module.getDeclaredAnnotations(), module.getAnnotation(Deprecated.class));
            Attempts.print(module.getAnnotations().length);
            for (String name : new String[] {"java.lang", "java.util.zip", "javax.crypto.spec", "jdk.internal.misc", "absent", ""}) {
                Attempts.print(name, module.isExported(name), module.isExported(name, own), module.isOpen(name), module.isOpen(name, module));
            }
            Attempts.print(module.getResourceAsStream("/words/greeting_iw.properties") != null);
            Faults.showKind(() -> module.isExported(null, base));
            Faults.showKind(() -> module.isOpen("java.lang", null));
            Faults.showKind(() -> module.addExports(null, own));
            Faults.showKind(() -> module.addOpens("java.lang", null));
            Faults.showKind(() -> module.addOpens("java.lang", own) == module);
            Faults.showKind(() -> module.addReads(own) == module);
            Faults.showKind(() -> module.addUses(Plugin.class) == module);
        }
    }

    static void list(ServiceLoader<?> providers) {
        for (Iterator<?> each = providers.iterator(); each.hasNext();) {
            try {
                System.out.println(each.next().getClass());
            } catch (ServiceConfigurationError refused) {
                // A malformed file is named by its URL.
                System.out.println(refused.getMessage().substring(refused.getMessage().lastIndexOf('/') + 1));
            }
        }
        System.out.println("end of " + providers);
    }

    static void services(ClassLoader extended) throws Exception {
        for (Class<?> service : List.of(Plugin.class, Broken.class, Runnable.class, AutoCloseable.class)) {
            list(ServiceLoader.load(service, null));
        }
        list(ServiceLoader.loadInstalled(Plugin.class));
        list(ServiceLoader.load(Plugin.class, new Serial(null)));
        Files.createDirectories(Path.of("META-INF/services"));
        Files.writeString(Path.of("META-INF/services", Plugin.class.getName()), Third.class.getName());
        Thread.currentThread().setContextClassLoader(extended);
        list(ServiceLoader.load(Plugin.class));

        ServiceLoader<Plugin> plugins = ServiceLoader.load(Plugin.class, APP);
        Iterator<Plugin> stale = plugins.iterator();
        Plugin first = stale.next();
        Attempts.print(first == plugins.findFirst().get(), new HashSet<>(plugins.stream().toList()).containsAll(plugins.stream().toList()));
        plugins.reload();
        Attempts.print(first == plugins.findFirst().get(), plugins.stream().map(ServiceLoader.Provider::type).toList());
        Faults.showKind(stale::hasNext);
        Faults.showKind(() -> ServiceLoader.load(null));
    }

    static void bundles(ClassLoader extended) throws Exception {
        System.out.println(ResourceBundle.getBundle("words.greeting", new Locale("he")).getString("hello"));
        ResourceBundle.Control control = new ResourceBundle.Control() {
            @Override
            public long getTimeToLive(String name, Locale locale) {
                return 0;
            }
        };
        for (String name : new String[] {"LoaderEdges$Shy", "LoaderEdges$First", "absent", "a://b"}) {
            Attempts.show(name, () -> control.newBundle(name, Locale.ROOT, "java.class", APP, false));
            Attempts.show(name, () -> control.newBundle(name, Locale.ROOT, "java.properties", APP, false));
        }
        Attempts.show("format", () -> control.newBundle("a", Locale.ROOT, "xml", APP, false));
        for (ClassLoader loader : List.of(extended, APP.getParent())) {
            Attempts.print(control.newBundle("LoaderEdges$Open", Locale.ROOT, "java.class", loader, false) != null);
        }
        for (String state : new String[] {"old", "new"}) {
            Path file = Files.writeString(Path.of("live.properties"), "state=" + state);
            Files.setLastModifiedTime(file, FileTime.fromMillis(System.currentTimeMillis() + 3_600_000));
            System.out.println(ResourceBundle.getBundle("live", Locale.ROOT, extended, control).getString("state"));
        }
    }

    public static void main(String[] args) throws Exception {
        loaders();
        modules();
        try (URLClassLoader extended = new URLClassLoader(new URL[] {Path.of("").toUri().toURL()})) {
            services(extended);
            bundles(extended);
        }
    }
}

package java.util;

import fulmar.Modules;
import fulmar.PackedClasses;
import fulmar.PackedLoader;
import fulmar.Services;
import fulmar.Unsupported;
import fulmar.reflect.Construction;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Finds providers in {@code META-INF/services}, where the packer also lists those of the library's modules. */
public final class ServiceLoader<S> implements Iterable<S> {
    public interface Provider<S> extends Supplier<S> {
        Class<? extends S> type();

        @Override
        S get();
    }

    private final Class<S> service;
    private final ClassLoader loader;
    private final ArrayList<S> instances = new ArrayList<>();
    /** What {@link Services#providers} gives, or null until it is needed. */
    private List<Object> listed;
    /** How many of those the iterators have tried, between them. */
    private int tried;
    private int reloads;

    private ServiceLoader(Class<S> service, ClassLoader loader) {
        this.service = Objects.requireNonNull(service);
        this.loader = loader == null ? PackedLoader.PROGRAM : loader;
    }

    public static <S> ServiceLoader<S> load(Class<S> service) {
        return new ServiceLoader<>(service, Thread.currentThread().getContextClassLoader());
    }

    public static <S> ServiceLoader<S> load(Class<S> service, ClassLoader loader) {
        return new ServiceLoader<>(service, loader);
    }

    public static <S> ServiceLoader<S> load(ModuleLayer layer, Class<S> service) {
        throw Unsupported.feature("module layers");
    }

    public static <S> ServiceLoader<S> loadInstalled(Class<S> service) {
        return new ServiceLoader<>(service, PackedLoader.PLATFORM);
    }

    @Override
    public Iterator<S> iterator() {
        return new Iterator<>() {
            private final int expectedReloads = reloads;
            private int returned;

            @Override
            public boolean hasNext() {
                checkReloads(expectedReloads);
                return returned < instances.size() || tried < listed().size();
            }

            @Override
            public S next() {
                if (!hasNext()) {
                    throw new NoSuchElementException();
                }
                if (returned == instances.size()) {
                    instances.add(provider(listed().get(tried++)).get());
                }
                return instances.get(returned++);
            }
        };
    }

    public Stream<Provider<S>> stream() {
        int expectedReloads = reloads;
        return listed().stream().map(name -> {
            checkReloads(expectedReloads);
            return provider(name);
        });
    }

    public Optional<S> findFirst() {
        Iterator<S> providers = iterator();
        return providers.hasNext() ? Optional.of(providers.next()) : Optional.empty();
    }

    public void reload() {
        instances.clear();
        listed = null;
        tried = 0;
        reloads++;
    }

    @Override
    public String toString() {
        return "java.util.ServiceLoader[" + service.getName() + "]";
    }

    private void checkReloads(int expected) {
        if (reloads != expected) {
            throw new ConcurrentModificationException();
        }
    }

    private List<Object> listed() {
        if (listed == null) {
            listed = Services.providers(service, loader);
        }
        return listed;
    }

    private Provider<S> provider(Object nameOrError) {
        if (nameOrError instanceof ServiceConfigurationError malformed) {
            throw malformed;
        }
        String name = (String) nameOrError;
        Class<?> type = PackedClasses.find(name);
        try {
            type = type != null && Modules.isLibrary(type) ? type : loader.loadClass(name);
            if (!service.isAssignableFrom(type)) {
                throw Services.failure(service, name + " not a subtype", null);
            }
            return new FoundProvider<>(service, type.asSubclass(service).getConstructor());
        } catch (ClassNotFoundException missing) {
            throw Services.failure(service, "Provider " + name + " not found", null);
        } catch (NoSuchMethodException missing) {
            throw Services.failure(service, name + " Unable to get public no-arg constructor", missing);
        }
    }

    private static final class FoundProvider<S> implements Provider<S> {
        private final Class<S> service;
        private final Constructor<? extends S> constructor;

        FoundProvider(Class<S> service, Constructor<? extends S> constructor) {
            this.service = service;
            this.constructor = constructor;
        }

        @Override
        public Class<? extends S> type() {
            return constructor.getDeclaringClass();
        }

        @Override
        public S get() {
            try {
                return service.cast(new Construction(type(), constructor).newInstance(null));
            } catch (ReflectiveOperationException | LinkageError thrown) {
                Throwable cause = thrown instanceof InvocationTargetException ? thrown.getCause() : thrown;
                throw Services.failure(service, "Provider " + type().getName() + " could not be instantiated", cause);
            }
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof FoundProvider<?> provider
                    && service == provider.service && type() == provider.type();
        }

        @Override
        public int hashCode() {
            return type().hashCode();
        }
    }
}

package java.util;

import fulmar.PackedClasses;
import fulmar.PackedLoader;
import fulmar.Services;
import fulmar.reflect.Call;
import java.lang.reflect.InvocationTargetException;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Finds providers in the packed file's {@code META-INF/services}, whichever loader is named. */
public final class ServiceLoader<S> implements Iterable<S> {
    public interface Provider<S> extends Supplier<S> {
        Class<? extends S> type();

        @Override
        S get();
    }

    private final Class<S> service;
    private final boolean isLibraryOnly;
    private final ArrayList<S> instances = new ArrayList<>();
    /** Null until they are first needed. */
    private List<String> names;

    private ServiceLoader(Class<S> service, boolean isLibraryOnly) {
        this.service = Objects.requireNonNull(service);
        this.isLibraryOnly = isLibraryOnly;
    }

    public static <S> ServiceLoader<S> load(Class<S> service) {
        return new ServiceLoader<>(service, false);
    }

    public static <S> ServiceLoader<S> load(Class<S> service, ClassLoader loader) {
        return new ServiceLoader<>(service, loader instanceof PackedLoader && loader.getParent() == null);
    }

    public static <S> ServiceLoader<S> loadInstalled(Class<S> service) {
        return new ServiceLoader<>(service, true);
    }

    @Override
    public Iterator<S> iterator() {
        return new Iterator<>() {
            /** Providers that have been tried, and those of them that worked. */
            private int tried;
            private int returned;

            @Override
            public boolean hasNext() {
                return tried < names().size();
            }

            @Override
            public S next() {
                if (!hasNext()) {
                    throw new NoSuchElementException();
                }
                String name = names().get(tried++);
                if (returned == instances.size() || !instances.get(returned).getClass().getName().equals(name)) {
                    instances.add(returned, new NamedProvider(name).get());
                }
                return instances.get(returned++);
            }
        };
    }

    public Stream<Provider<S>> stream() {
        return names().stream().map(NamedProvider::new);
    }

    public Optional<S> findFirst() {
        Iterator<S> providers = iterator();
        return providers.hasNext() ? Optional.of(providers.next()) : Optional.empty();
    }

    public void reload() {
        instances.clear();
    }

    @Override
    public String toString() {
        return "java.util.ServiceLoader[" + service.getName() + "]";
    }

    private List<String> names() {
        if (names == null) {
            names = Services.providers(service, isLibraryOnly);
        }
        return names;
    }

    private ServiceConfigurationError failure(String problem, Throwable cause) {
        return new ServiceConfigurationError(service.getName() + ": " + problem, cause);
    }

    private final class NamedProvider implements Provider<S> {
        private final Class<? extends S> type;

        NamedProvider(String name) {
            Class<?> found = PackedClasses.find(name);
            if (found == null) {
                throw failure("Provider " + name + " not found", null);
            }
            if (!service.isAssignableFrom(found)) {
                throw failure(name + " not a subtype", null);
            }
            type = found.asSubclass(service);
        }

        @Override
        public Class<? extends S> type() {
            return type;
        }

        @Override
        public S get() {
            try {
                return service.cast(Call.construct(type, type.getConstructor(), null));
            } catch (NoSuchMethodException missing) {
                throw failure(type.getName() + " Unable to get public no-arg constructor", missing);
            } catch (ReflectiveOperationException | LinkageError thrown) {
                Throwable cause = thrown instanceof InvocationTargetException ? thrown.getCause() : thrown;
                throw failure("Provider " + type.getName() + " could not be instantiated", cause);
            }
        }
    }
}

package sun.util.locale.provider;

import fulmar.Resources;
import java.util.spi.LocaleServiceProvider;

/** The adapters {@code SPI}, which has the providers that the program lists, and {@code HOST}, which on Linux has none. */
final class InstalledProviders extends AuxLocaleProviderAdapter {
    private final Type type;

    InstalledProviders(Type type) {
        this.type = type;
    }

    @Override
    public Type getAdapterType() {
        return type;
    }

    @Override
    public <P extends LocaleServiceProvider> P getLocaleServiceProvider(Class<P> service) {
        boolean isListed = type == Type.SPI && Resources.exists("META-INF/services/" + service.getName());
        return isListed ? super.getLocaleServiceProvider(service) : null;
    }

    /** A rule packs it only with a program that lists a provider. */
    @Override
    protected <P extends LocaleServiceProvider> P findInstalledProvider(Class<P> service) {
        return new SPILocaleProviderAdapter().findInstalledProvider(service);
    }
}

package jdk.internal.loader;

import java.util.concurrent.ConcurrentHashMap;

/** Apart from the boot loader, so that only a program that asks for a package links the table. */
final class LibraryPackages {
    /** Those that have been asked for. */
    static final ConcurrentHashMap<String, Package> DEFINED = new ConcurrentHashMap<>();

    private LibraryPackages() {}
}

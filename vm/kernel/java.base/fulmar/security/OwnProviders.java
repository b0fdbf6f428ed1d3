package fulmar.security;

/** A rule packs it exactly if the program has security providers of its own. */
final class OwnProviders {
    private OwnProviders() {}
}

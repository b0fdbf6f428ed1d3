package app;

/** Tests change the letter in the class file to get other editions. */
class Edition {
    static String name() {
        return "edition A";
    }
}

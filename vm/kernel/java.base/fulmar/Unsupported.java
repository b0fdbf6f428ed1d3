package fulmar;

/** The errors of what the VM cannot do. The packer calls these from the methods that it cuts. */
public final class Unsupported {
    private Unsupported() {}

    public static UnsupportedOperationException feature(String cause) {
        return new UnsupportedOperationException("Fulmar does not support " + cause);
    }

    /** For data or a class that the program was not seen to need, and that this option would pack. */
    public static LinkageError notPacked(String what, String option) {
        return new LinkageError(what + " was not packed: add " + option + " to fulmar-dx");
    }

    /** For a method that is only declared, because the program was not seen to call it or it was left out. */
    public static LinkageError removed() {
        int method = Vm.backtrace(2)[2];
        String type = Vm.methodClass(method).getName();
        String name = Vm.methodName(method);
        LeftOut.checkMethod(type, name);
        return notPacked(type + "." + name, "--keep '" + type + "#" + name + "'");
    }
}

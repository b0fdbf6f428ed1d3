package app;

interface Shape {
    default int corners() {
        return 0;
    }
}

interface Mixer {
    long mix(int a, long b, int c);

    class Base implements Mixer {
        @Override
        public long mix(int a, long b, int c) {
            return a * 31L + b * 7 + c;
        }
    }
}

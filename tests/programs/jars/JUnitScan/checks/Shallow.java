package checks;

import org.junit.jupiter.api.Test;

class Shallow {
    @Test
    void adds() {}
}

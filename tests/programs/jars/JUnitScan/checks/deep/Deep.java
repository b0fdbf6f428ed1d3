package checks.deep;

import org.junit.jupiter.api.Test;

class Deep {
    @Test
    void divides() {}
}

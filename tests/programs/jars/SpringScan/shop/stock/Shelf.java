package shop.stock;

import java.util.function.IntSupplier;
import org.springframework.stereotype.Component;

@Component
class Shelf implements IntSupplier {
    @Override
    public int getAsInt() {
        return 12;
    }
}

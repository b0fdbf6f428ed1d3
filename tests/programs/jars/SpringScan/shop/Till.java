package shop;

import java.util.function.IntSupplier;
import java.util.function.Supplier;
import org.springframework.stereotype.Service;

@Service
public class Till implements Supplier<String> {
    private final IntSupplier shelf;

    Till(IntSupplier shelf) {
        this.shelf = shelf;
    }

    @Override
    public String get() {
        return shelf.getAsInt() + " in stock";
    }
}

package jdk.internal.util;

import fulmar.link.Patch;
import fulmar.link.Substitute;
import java.util.List;

/** Builds the messages without {@code Formatter}, which every program would otherwise link. */
@Patch(Preconditions.class)
final class PreconditionsPatch {
    @Substitute
    private static String outOfBoundsMessage(String check, List<? extends Number> values) {
        String subject = switch (check) {
            case "checkIndex" -> "Index " + values.get(0);
            case "checkFromToIndex" -> "Range [" + values.get(0) + ", " + values.get(1) + ")";
            default -> "Range [" + values.get(0) + ", " + values.get(0) + " + " + values.get(1) + ")";
        };
        return subject + " out of bounds for length " + values.get(values.size() - 1);
    }
}

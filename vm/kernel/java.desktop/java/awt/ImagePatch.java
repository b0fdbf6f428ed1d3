package java.awt;

import fulmar.link.Patch;

/** {@code DataFlavor} initialises this class, which would need the rest of AWT. */
@Patch(value = Image.class, replacesInitializer = true)
final class ImagePatch {}

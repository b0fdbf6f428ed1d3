package com.sun.org.apache.xml.internal.serializer;

import fulmar.link.Original;
import fulmar.link.Patch;
import fulmar.link.Substitute;

@Patch(name = "com.sun.org.apache.xml.internal.serializer.Encodings$EncodingInfos")
final class EncodingInfosPatch {
    @Original("findCharsetNameFor")
    private native String canonicalName(String name);

    /** The table asks about every charset. One that was left out is reported if it is used. */
    @Substitute
    private String findCharsetNameFor(String name) {
        try {
            return canonicalName(name);
        } catch (LinkageError notPacked) {
            return null;
        }
    }
}

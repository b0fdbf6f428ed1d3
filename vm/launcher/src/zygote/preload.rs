//! The work that a zygote does once, for all its children.

use dexfmt::{FieldIdx, MethodIdx, TypeIdx};

use fulmar_heap::Extent;
use fulmar_runtime::Context;

/// The library's classes whose initialisers, and all that those set off, start no thread, draw no
/// seed, and read neither the environment nor a file. Any other is left to each child.
const PURE_CLASSES: &str = "
    java/lang/String java/lang/StringBuilder java/lang/Character java/lang/Character$CharacterCache
    java/lang/CharacterDataLatin1 java/lang/CharacterData00 java/lang/Boolean java/lang/Byte$ByteCache
    java/lang/Short$ShortCache java/lang/Integer java/lang/Integer$IntegerCache java/lang/Long
    java/lang/Long$LongCache java/lang/Float java/lang/Double java/lang/Math java/lang/Throwable
    java/math/BigInteger java/math/BigDecimal java/math/MathContext java/math/RoundingMode
    java/nio/ByteBuffer java/nio/CharBuffer java/nio/charset/StandardCharsets
    java/time/Duration java/time/Instant java/time/LocalTime java/time/LocalDate java/time/LocalDateTime
    java/time/ZoneOffset java/time/temporal/ChronoField java/time/temporal/ChronoUnit
    java/util/ArrayList java/util/Arrays java/util/Collections java/util/HashMap java/util/Formatter
    java/util/regex/Pattern java/util/stream/StreamOpFlag java/util/stream/Collectors
    java/util/concurrent/TimeUnit java/util/concurrent/atomic/AtomicInteger
    java/util/concurrent/atomic/AtomicLong java/util/concurrent/locks/LockSupport
    java/util/concurrent/locks/AbstractQueuedSynchronizer
    jdk/internal/math/FloatingDecimal jdk/internal/math/FDBigInteger
";

/// Whatever fails here is tried again by the child that needs it, which then gets the error.
pub(super) fn preload(cx: &mut Context<'_>) {
    for &file in cx.vm.program.files {
        for index in 0..file.dex.type_count() as u32 {
            let methods =
                cx.resolve_class(file, TypeIdx(index)).map_or(&[][..], |class| class.methods());
            let in_dex = methods.iter().filter(|method| !method.is_in_reserve());
            in_dex.for_each(|method| _ = cx.vm.linker.verification.prepare(method));
        }
        (0..file.dex.field_count() as u32)
            .for_each(|index| _ = cx.resolve_field(file, FieldIdx(index)));
        (0..file.dex.method_count() as u32)
            .for_each(|index| _ = cx.resolve_method(file, MethodIdx(index)));
    }
    for name in PURE_CLASSES.split_ascii_whitespace() {
        if let Ok(Some(class)) = cx.find_class(format!("L{name};").as_bytes()) {
            let _ = cx.initialize(class);
            cx.set_exception(None);
        }
    }
    // Old objects that lie packed do not move again, so their pages stay shared.
    cx.collect(Extent::Full);
}

.class LMistyped;
.super Ljava/lang/Object;

.field static numbers:[I = "no array"

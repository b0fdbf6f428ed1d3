.class interface abstract LFalseInterface;
.super Ljava/lang/Number;

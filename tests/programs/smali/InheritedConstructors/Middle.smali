.class public LMiddle;
.super Ljava/lang/Exception;

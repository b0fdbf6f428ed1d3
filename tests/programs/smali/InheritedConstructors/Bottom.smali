.class public LBottom;
.super LMiddle;

.method public constructor <init>()V
    .registers 2
    const-string v0, "7"
    invoke-direct {p0, v0}, LMiddle;-><init>(Ljava/lang/String;)V
    return-void
.end method

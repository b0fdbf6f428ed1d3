.class LVault;
.super Ljava/lang/Object;

.field private static secret:I

.method static useOwnMembers()V
    .locals 1
    sget v0, LVault;->secret:I
    invoke-static {}, LVault;->open()V
    return-void
.end method

.method private static open()V
    .locals 0
    return-void
.end method

.class public LParent;
.super Ljava/lang/Object;
.field static order:I = 7

.method static constructor <clinit>()V
    .locals 1
    const/4 v0, 1
    invoke-static {v0}, LParent;->append(I)V
    return-void
.end method

.method static append(I)V
    .locals 1
    sget v0, LParent;->order:I
    mul-int/lit8 v0, v0, 10
    add-int/2addr v0, p0
    sput v0, LParent;->order:I
    return-void
.end method

.class public LChild;
.super LParent;

.method static constructor <clinit>()V
    .locals 1
    const/4 v0, 2
    invoke-static {v0}, LParent;->append(I)V
    return-void
.end method

.method static order()I
    .locals 1
    sget v0, LParent;->order:I
    return v0
.end method

.class public LBroken;
.super Ljava/lang/Object;

.method static constructor <clinit>()V
    .locals 1
    const/4 v0, 0
    throw v0
.end method

.class public LCalls;
.super Ljava/lang/Object;

.method static native mix(IJD)J
.end method

.method static native double(Ljava/lang/String;)Ljava/lang/String;
.end method

.method static native misread(I)I
.end method

.method static native absent()V
.end method

.method static doubledLength(Ljava/lang/String;)I
    .locals 0
    invoke-static {p0}, LCalls;->double(Ljava/lang/String;)Ljava/lang/String;
    move-result-object p0
    iget-object p0, p0, Ljava/lang/String;->value:[B
    array-length p0, p0
    return p0
.end method

.class public LShape;
.super Ljava/lang/Object;
.method public sides()I
    .registers 2
    const/4 v0, 0
    return v0
.end method

.class public LSquare;
.super LShape;
.method public sides()I
    .registers 2
    const/4 v0, 4
    return v0
.end method

.class public LMethods;
.super Ljava/lang/Object;
.field static shape:LShape;

.method static constructor <clinit>()V
    .registers 1
    new-instance v0, LSquare;
    invoke-direct {v0}, Ljava/lang/Object;-><init>()V
    sput-object v0, LMethods;->shape:LShape;
    return-void
.end method

.method static magnitude(I)I
    .registers 1
    if-gez p0, :done
    neg-int p0, p0
    :done
    return p0
.end method

.method static tripled(I)I
    .registers 1
    invoke-static {p0}, LMethods;->magnitude(I)I
    move-result p0
    mul-int/lit8 p0, p0, 3
    return p0
.end method

.method static sum(I)I
    .registers 2
    const/4 v0, 0
    :header
    if-lez p0, :done
    add-int/2addr v0, p0
    add-int/lit8 p0, p0, -1
    goto :header
    :done
    return v0
.end method

.method static descend(I)I
    .registers 1
    if-eqz p0, :done
    add-int/lit8 p0, p0, -1
    invoke-static {p0}, LMethods;->descend(I)I
    move-result p0
    :done
    return p0
.end method

.method static sides(I)I
    .registers 2
    sget-object v0, LMethods;->shape:LShape;
    invoke-virtual {v0}, LShape;->sides()I
    move-result v0
    return v0
.end method

.method static classify(I)I
    .registers 2
    sparse-switch p0, :cases
    const/4 v0, 0
    return v0
    :near
    const/4 v0, 1
    return v0
    :far
    const/4 v0, 2
    return v0
    :cases
    .sparse-switch
        10 -> :near
        11 -> :near
        12 -> :near
        500 -> :far
    .end sparse-switch
.end method

.method static share(I)I
    .registers 2
    const/16 v0, 100
    div-int/2addr v0, p0
    return v0
.end method

.method static caught(I)I
    .registers 2
    :start
    new-instance v0, Ljava/lang/Throwable;
    invoke-direct {v0}, Ljava/lang/Throwable;-><init>()V
    throw v0
    :end
    .catchall {:start .. :end} :handler
    :handler
    return p0
.end method

.method static unresolved(I)I
    .registers 1
    if-eqz p0, :done
    invoke-static {p0}, LMethods;->sum(I)I
    :done
    return p0
.end method

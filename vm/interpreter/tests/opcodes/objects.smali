.class public interface abstract LMarked;
.super Ljava/lang/Object;

.class public LBase;
.super Ljava/lang/Object;
.field public next:Ljava/lang/Object;
.field public volatile ordered:Ljava/lang/Object;

.class public LDerived;
.super LBase;
.implements LMarked;

.class public LObjects;
.super Ljava/lang/Object;
.field public static old:LBase;
.field public static olds:[Ljava/lang/Object;

# Null, a Base or a Derived.
.method public static make(I)Ljava/lang/Object;
    .locals 1
    const/4 v0, 1
    if-eq p0, v0, :base
    if-gt p0, v0, :derived
    const/4 v0, 0
    return-object v0
    :base
    new-instance v0, LBase;
    invoke-direct {v0}, Ljava/lang/Object;-><init>()V
    return-object v0
    :derived
    new-instance v0, LDerived;
    invoke-direct {v0}, Ljava/lang/Object;-><init>()V
    return-object v0
.end method

# A decimal digit for each of Base, Derived and Marked.
.method public static kinds(I)I
    .locals 3
    invoke-static {p0}, LObjects;->make(I)Ljava/lang/Object;
    move-result-object v2
    instance-of v0, v2, LBase;
    mul-int/lit8 v0, v0, 10
    instance-of v1, v2, LDerived;
    add-int/2addr v0, v1
    mul-int/lit8 v0, v0, 10
    instance-of v1, v2, LMarked;
    add-int/2addr v0, v1
    return v0
.end method

.method public static cast(I)I
    .locals 1
    invoke-static {p0}, LObjects;->make(I)Ljava/lang/Object;
    move-result-object v0
    check-cast v0, LBase;
    check-cast v0, LMarked;
    return p0
.end method

.method public static store(I)I
    .locals 3
    invoke-static {p0}, LObjects;->make(I)Ljava/lang/Object;
    move-result-object v0
    const/4 v1, 1
    new-array v2, v1, [LMarked;
    const/4 v1, 0
    aput-object v0, v2, v1
    aget-object v1, v2, v1
    if-ne v0, v1, :lost
    return p0
    :lost
    const/4 v0, -1
    return v0
.end method

.method public static length(I)I
    .locals 1
    new-array v0, p0, [J
    array-length v0, v0
    return v0
.end method

.method public static filled(I)I
    .locals 3
    const/4 v1, 7
    filled-new-array {v1, v1, p0}, [I
    move-result-object v0
    const/4 v1, 2
    aget v0, v0, v1
    return v0
.end method

# Takes a lock so many times, and releases it so many.
.method public static lock(II)I
    .locals 1
    const/4 v0, 1
    invoke-static {v0}, LObjects;->make(I)Ljava/lang/Object;
    move-result-object v0
    :enter
    if-eqz p0, :exit
    monitor-enter v0
    add-int/lit8 p0, p0, -1
    goto :enter
    :exit
    if-eqz p1, :done
    monitor-exit v0
    add-int/lit8 p1, p1, -1
    goto :exit
    :done
    return p1
.end method

.method public static constants()I
    .locals 3
    const-string v0, "text"
    const-string/jumbo v1, "text"
    const/4 v2, 0
    if-ne v0, v1, :done
    const-class v0, LBase;
    instance-of v2, v0, Ljava/lang/Class;
    :done
    return v2
.end method

.method public static makeHolders()I
    .locals 1
    new-instance v0, LBase;
    invoke-direct {v0}, Ljava/lang/Object;-><init>()V
    sput-object v0, LObjects;->old:LBase;
    const/16 v0, 1000
    new-array v0, v0, [Ljava/lang/Object;
    sput-object v0, LObjects;->olds:[Ljava/lang/Object;
    const/4 v0, 0
    return v0
.end method

# Puts a new array of this length in the plain field, in the volatile one, or in the last element.
.method public static link(I)I
    .locals 3
    new-array v0, p0, [I
    sget-object v1, LObjects;->old:LBase;
    const/4 v2, 2
    if-eq p0, v2, :ordered
    if-gt p0, v2, :element
    iput-object v0, v1, LBase;->next:Ljava/lang/Object;
    return p0
    :ordered
    iput-object v0, v1, LBase;->ordered:Ljava/lang/Object;
    return p0
    :element
    sget-object v1, LObjects;->olds:[Ljava/lang/Object;
    const/16 v2, 999
    aput-object v0, v1, v2
    return p0
.end method

.method public static linked(I)I
    .locals 3
    sget-object v1, LObjects;->old:LBase;
    const/4 v2, 2
    iget-object v0, v1, LBase;->next:Ljava/lang/Object;
    if-lt p0, v2, :found
    iget-object v0, v1, LBase;->ordered:Ljava/lang/Object;
    if-eq p0, v2, :found
    sget-object v1, LObjects;->olds:[Ljava/lang/Object;
    const/16 v2, 999
    aget-object v0, v1, v2
    :found
    check-cast v0, [I
    array-length v0, v0
    return v0
.end method

.class public interface abstract LNumbered;
.super Ljava/lang/Object;
.method public abstract number()I
.end method

.class public LOne;
.super Ljava/lang/Object;
.implements LNumbered;
.method public number()I
    .locals 1
    const/4 v0, 1
    return v0
.end method

.class public LTwo;
.super LOne;
.method public number()I
    .locals 2
    invoke-super {p0}, LOne;->number()I
    move-result v0
    invoke-virtual/range {p0 .. p0}, LTwo;->secret()I
    move-result v1
    add-int/2addr v0, v1
    invoke-direct {p0}, LTwo;->secret()I
    move-result v1
    mul-int/2addr v0, v1
    return v0
.end method
.method private secret()I
    .locals 1
    const/4 v0, 1
    return v0
.end method

.class public LCalls;
.super Ljava/lang/Object;

.method public static native halve(J)J
.end method

.method public static native collect(I)I
.end method

# Null, a One, a Two, or something that is not Numbered.
.method public static make(I)Ljava/lang/Object;
    .locals 1
    const/4 v0, 2
    if-eq p0, v0, :two
    if-gt p0, v0, :other
    const/4 v0, 0
    if-eqz p0, :done
    new-instance v0, LOne;
    invoke-direct {v0}, Ljava/lang/Object;-><init>()V
    :done
    return-object v0
    :two
    new-instance v0, LTwo;
    invoke-direct {v0}, Ljava/lang/Object;-><init>()V
    return-object v0
    :other
    const-string v0, "other"
    return-object v0
.end method

.method public static virtually(I)I
    .locals 1
    invoke-static {p0}, LCalls;->make(I)Ljava/lang/Object;
    move-result-object v0
    check-cast v0, LOne;
    invoke-virtual {v0}, LOne;->number()I
    move-result v0
    return v0
.end method

.method public static byInterface(I)I
    .locals 1
    invoke-static/range {p0 .. p0}, LCalls;->make(I)Ljava/lang/Object;
    move-result-object v0
    invoke-interface {v0}, LNumbered;->number()I
    move-result v0
    return v0
.end method

.method public static none()I
    .locals 1
    const/4 v0, 0
    return v0
.end method

# Each appends its last argument, as a decimal digit, to what the one before makes of the rest.
.method public static two(II)I
    .locals 1
    invoke-static/range {}, LCalls;->none()I
    move-result v0
    add-int/2addr v0, p0
    mul-int/lit8 v0, v0, 10
    add-int/2addr v0, p1
    return v0
.end method

.method public static three(III)I
    .locals 1
    invoke-static {p0, p1}, LCalls;->two(II)I
    move-result v0
    invoke-static {v0, p2}, LCalls;->two(II)I
    move-result v0
    return v0
.end method

.method public static four(IIII)I
    .locals 1
    invoke-static {p0, p1, p2}, LCalls;->three(III)I
    move-result v0
    invoke-static {v0, p3}, LCalls;->two(II)I
    move-result v0
    return v0
.end method

.method public static five(IIIII)I
    .locals 1
    invoke-static {p0, p1, p2, p3}, LCalls;->four(IIII)I
    move-result v0
    invoke-static {v0, p4}, LCalls;->two(II)I
    move-result v0
    return v0
.end method

.method public static six(IIIIII)I
    .locals 10
    invoke-static {p5, p4, p3, p2, p1}, LCalls;->five(IIIII)I
    move-result v0
    invoke-static {v0, p0}, LCalls;->two(II)I
    move-result v0
    return v0
.end method

.method public static reversed(IIIIII)I
    .locals 300
    invoke-static/range {p0 .. p5}, LCalls;->six(IIIIII)I
    move-result v0
    return v0
.end method

# Collects at the bottom.
.method public static depth(I)I
    .locals 1
    if-eqz p0, :done
    add-int/lit8 v0, p0, -1
    invoke-static {v0}, LCalls;->depth(I)I
    move-result v0
    add-int/lit8 p0, v0, 1
    return p0
    :done
    invoke-static {p0}, LCalls;->collect(I)I
    return p0
.end method

# Gives -1 if the leaf throws.
.method public static natives(J)J
    .locals 2
    :start
    invoke-static {p0, p1}, LCalls;->halve(J)J
    :end
    .catch Ljava/lang/ArithmeticException; {:start .. :end} :failed
    move-result-wide p0
    const/4 v0, 5
    invoke-static {v0}, LCalls;->collect(I)I
    move-result v0
    int-to-long v0, v0
    add-long/2addr v0, p0
    return-wide v0
    :failed
    move-exception v0
    instance-of v0, v0, Ljava/lang/ArithmeticException;
    neg-int v0, v0
    int-to-long v0, v0
    return-wide v0
.end method

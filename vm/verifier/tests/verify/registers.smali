# Primitive types, register pairs and control flow.

.class public LRegisters;
.super Ljava/lang/Object;

.method static constantsHaveEveryUse()V
    .locals 4
    const/4 v0, 0x0
    neg-int v1, v0
    neg-float v1, v0
    monitor-enter v0
    const-wide/16 v0, 0x1
    neg-long v2, v0
    neg-double v2, v0
    return-void
.end method

.method static onlyZeroIsNull()V
    .locals 1
    const/4 v0, 0x1
    # refused: v0 holds int or float, where a reference is needed
    monitor-enter v0
    return-void
.end method

.method static resultsAreTyped()F
    .locals 1
    const/4 v0, 0x1
    add-int/2addr v0, v0
    # refused: v0 holds int, where float is needed
    return v0
.end method

.method static neverWritten()I
    .locals 1
    # refused: v0 holds no value that all paths agree on, where int or float is needed
    return v0
.end method

.method static readOutOfRange()V
    .locals 1
    # refused: it uses v1, and has 1 registers
    move v0, v1
    return-void
.end method

.method static pairOutOfRange()V
    .locals 1
    # refused: it uses v1, and has 1 registers
    const-wide/16 v0, 0x0
    return-void
.end method

.method static referenceAsInt(Ljava/lang/Object;)V
    .locals 1
    # refused: v1 holds java.lang.Object, where int or float is needed
    move v0, p0
    return-void
.end method

.method static intAsReference(I)V
    .locals 1
    # refused: v1 holds int, where a reference is needed
    move-object v0, p0
    return-void
.end method

.method static mixedComparison(ILjava/lang/Object;)V
    .locals 0
    # refused: if-eq compares an int with a reference
    if-eq p0, p1, :end
    :end
    return-void
.end method

.method static orderedReferences(Ljava/lang/Object;)V
    .locals 0
    # refused: v0 holds java.lang.Object, where int is needed
    if-ltz p0, :end
    :end
    return-void
.end method

.method static longAsDouble(J)V
    .locals 0
    # refused: v0 holds long, where double is needed
    neg-double p0, p0
    return-void
.end method

.method static lowHalfAlone(J)V
    .locals 0
    # refused: v0 holds long, where int is needed
    neg-int p0, p0
    return-void
.end method

.method static highHalfAlone(J)V
    .locals 0
    # refused: v1 holds the high half of a pair, where int or float is needed
    move p0, p1
    return-void
.end method

.method static highHalfOverwritten(J)J
    .locals 0
    const/4 p1, 0x0
    # refused: v0 holds half of a broken pair, where long or double is needed
    return-wide p0
.end method

.method static pairOverlapped(JI)J
    .locals 0
    move-wide p1, p0
    # refused: v0 holds half of a broken pair, where long or double is needed
    return-wide p0
.end method

.method static pairsStraddled(JJ)J
    .locals 0
    # refused: v1 holds the high half of a pair, where long or double is needed
    return-wide p1
.end method

.method static returnsNothing()I
    .locals 0
    # refused: return-void does not suit the method's return type
    return-void
.end method

.method static returnsSomething(I)V
    .locals 0
    # refused: return does not suit the method's return type
    return p0
.end method

.method static runsOffTheEnd(I)V
    .locals 0
    :again
    nop
    # refused: control runs off the end of the code
    if-eqz p0, :again
.end method

.method static deadCodeHasNoTypes()V
    .locals 1
    return-void
    neg-long v0, v0
.end method

.class public LMerges;
.super Ljava/lang/Object;

.method static writtenOnOnePath(I)I
    .locals 1
    if-eqz p0, :end
    const/4 v0, 0x1
    :end
    # refused: v0 holds no value that all paths agree on, where int or float is needed
    return v0
.end method

.method static spoiltByABackEdge(I)V
    .locals 2
    const/4 v0, 0x1
    :again
    # refused: v0 holds no value that all paths agree on, where int is needed
    neg-int v1, v0
    const-string v0, ""
    if-eqz p0, :again
    return-void
.end method

.method static spoiltByACase(IF)I
    .locals 0
    packed-switch p0, :table
    move p1, p0
    :end
    # refused: v1 holds no value that all paths agree on, where int or float is needed
    return p1
    :table
    .packed-switch 0x0
    :end
    .end packed-switch
.end method

.method static entryIsATarget(I)V
    .locals 0
    :again
    # refused: v0 holds no value that all paths agree on, where int is needed
    int-to-float p0, p0
    goto :again
.end method

.method static nullOrObject(ILDog;)LDog;
    .locals 0
    if-eqz p0, :end
    const/4 p1, 0x0
    :end
    return-object p1
.end method

.method static commonSuperclass(LPuppy;LCat;)LAnimal;
    .locals 0
    if-eqz p0, :end
    move-object p0, p1
    :end
    return-object p0
.end method

.method static noCloserThanThat(LPuppy;LCat;)LDog;
    .locals 0
    if-eqz p0, :end
    move-object p0, p1
    :end
    # refused: v0 holds Animal, where Dog is needed
    return-object p0
.end method

.method static arraysOfSiblings([[LPuppy;[[LCat;)[[LAnimal;
    .locals 0
    if-eqz p0, :end
    move-object p0, p1
    :end
    return-object p0
.end method

.method static unlikeArrays([[I[[[LCat;)I
    .locals 0
    if-eqz p0, :end
    move-object p0, p1
    :end
    # refused: v0 holds java.lang.Object[], where int or float is needed
    return p0
.end method

.method static primitiveArrays([I[F)V
    .locals 0
    if-eqz p0, :end
    move-object p0, p1
    :end
    # refused: v0 holds java.lang.Object, where an array is needed
    array-length p0, p0
    return-void
.end method

# v0 is zero, v1 an object or null, v2 an object or an int, and v3 not yet constructed.
.method static maps(ILjava/lang/Object;)V
    .locals 4
    const/4 v0, 0x0
    const/4 v1, 0x0
    move-object v2, p1
    new-instance v3, LDog;
    :again
    if-eqz p0, :end
    move-object v1, p1
    move v2, p0
    goto :again
    :end
    return-void
.end method

.class public LHandlers;
.super Ljava/lang/Object;

.method static seesNoWrite([I)[I
    .locals 1
    const/4 v0, 0x0
    :try
    aget p0, p0, v0
    :tried
    .catchall {:try .. :tried} :caught
    return-object v0
    :caught
    return-object p0
.end method

.method static seesEveryThrowingPoint([I)[I
    .locals 0
    :try
    array-length p0, p0
    div-int/2addr p0, p0
    :tried
    .catchall {:try .. :tried} :caught
    const/4 p0, 0x0
    :caught
    # refused: v0 holds no value that all paths agree on, where a reference is needed
    return-object p0
.end method

.method static caughtTypesMerge(I)Ljava/lang/Error;
    .locals 0
    :try
    div-int/2addr p0, p0
    goto :try
    :tried
    .catch Ljava/lang/Error; {:try .. :tried} :caught
    .catch Ljava/lang/Exception; {:try .. :tried} :caught
    :caught
    move-exception p0
    # refused: v0 holds java.lang.Throwable, where java.lang.Error is needed
    return-object p0
.end method

.method static runsIntoMoveException(I)V
    .locals 0
    :try
    div-int/2addr p0, p0
    :caught
    .catchall {:try .. :caught} :caught
    # refused: move-exception is reached without an exception
    move-exception p0
    return-void
.end method

.method static lateMoveException(I)V
    .locals 0
    :try
    div-int/2addr p0, p0
    return-void
    :caught
    .catchall {:try .. :caught} :caught
    nop
    # refused: move-exception is reached without an exception
    move-exception p0
    return-void
.end method

.method static catchesADog(I)V
    .locals 0
    :try
    # refused: a handler catches Dog, which is not a Throwable
    div-int/2addr p0, p0
    :caught
    .catch LDog; {:try .. :caught} :caught
    return-void
.end method

.method static throwsADog(LDog;)V
    .locals 0
    # refused: v0 holds Dog, where java.lang.Throwable is needed
    throw p0
.end method

# Classes, arrays, fields and calls.

.class public LSubtypes;
.super Ljava/lang/Object;

.method static upwards(LPuppy;)LAnimal;
    .locals 0
    return-object p0
.end method

.method static downwards(LAnimal;)LDog;
    .locals 0
    # refused: v0 holds Animal, where Dog is needed
    return-object p0
.end method

.method static afterACast(LAnimal;)LDog;
    .locals 0
    check-cast p0, LDog;
    return-object p0
.end method

.method static anyObjectAsAnInterface(LCat;)LPet;
    .locals 0
    return-object p0
.end method

.method static interfaceAsAClass(LPet;)LAnimal;
    .locals 0
    # refused: v0 holds Pet, where Animal is needed
    return-object p0
.end method

.method static arrayOfArrays([[I)[Ljava/lang/Object;
    .locals 0
    return-object p0
.end method

.method static arrayOfInts([I)[Ljava/lang/Object;
    .locals 0
    # refused: v0 holds int[], where java.lang.Object[] is needed
    return-object p0
.end method

.method static tooFewDimensions([LDog;)[[LDog;
    .locals 0
    # refused: v0 holds Dog[], where Dog[][] is needed
    return-object p0
.end method

.method static castToInt(LDog;)V
    .locals 0
    # refused: check-cast names a primitive type
    check-cast p0, I
    return-void
.end method

.method static absentAsAnything(LMissing;[LOrphan;LStray;)LCat;
    .locals 0
    invoke-static {p0, p1, p2}, LMissing;->take(LDog;[ILMissing;)V
    return-object p2
.end method

.method static presentAsAbsent(LCat;)LOrphan;
    .locals 0
    # refused: v0 holds Cat, where Orphan, which the program lacks, is needed
    return-object p0
.end method

.method static throughAFalseInterface(LCat;)LDog;
    .locals 1
    # refused: v1 holds Cat, where FalseInterface, which the program lacks, is needed
    sput-object p0, LSubtypes;->disguise:LFalseInterface;
    sget-object v0, LSubtypes;->disguise:LFalseInterface;
    return-object v0
.end method

.class public interface abstract LFalseInterface;
.super LDog;

.class public LArrays;
.super Ljava/lang/Object;

.method static elementsAreTyped([[FI)F
    .locals 0
    aget-object p0, p0, p1
    aget p0, p0, p1
    return p0
.end method

.method static ofNull(I)F
    .locals 1
    const/4 v0, 0x0
    aget-object v0, v0, p0
    aget v0, v0, p0
    return v0
.end method

.method static wrongWidth([BI)V
    .locals 0
    # refused: aget does not suit byte[]
    aget p0, p0, p1
    return-void
.end method

.method static referenceFromInts([II)V
    .locals 0
    # refused: aget-object does not suit int[]
    aget-object p0, p0, p1
    return-void
.end method

.method static floatIntoInts([IIF)V
    .locals 0
    # refused: v2 holds float, where int is needed
    aput p2, p0, p1
    return-void
.end method

.method static notAnArray(LDog;I)V
    .locals 0
    # refused: v0 holds Dog, where an array is needed
    aget p0, p0, p1
    return-void
.end method

.method static newOfAClass(I)V
    .locals 0
    # refused: new-array names no array type
    new-array p0, p0, LDog;
    return-void
.end method

.method static filledWithLongs(J)V
    .locals 0
    # refused: filled-new-array cannot make long[]
    filled-new-array {p0, p1}, [J
    return-void
.end method

.method static filledWithCats(LCat;)V
    .locals 0
    # refused: v0 holds Cat, where Dog is needed
    filled-new-array {p0}, [LDog;
    return-void
.end method

.method static tableOfReferences([LDog;)V
    .locals 0
    # refused: the table does not suit Dog[]
    fill-array-data p0, :table
    return-void
    :table
    .array-data 4
    0x8
    .end array-data
.end method

.method static tableTooWide([S)V
    .locals 0
    # refused: the table does not suit short[]
    fill-array-data p0, :table
    return-void
    :table
    .array-data 4
    0x8
    .end array-data
.end method

.class public LFields;
.super Ljava/lang/Object;

.method static inherited(LPuppy;)I
    .locals 0
    iput-object p0, p0, LDog;->mother:LAnimal;
    iget-byte p0, p0, LAnimal;->legs:B
    return p0
.end method

.method static wrongObject(Ljava/lang/String;)V
    .locals 0
    # refused: v0 holds java.lang.String, where Animal is needed
    iget-byte p0, p0, LAnimal;->legs:B
    return-void
.end method

.method static wrongWidth(LDog;I)V
    .locals 0
    # refused: iput does not suit the field's type
    iput p1, p0, LAnimal;->legs:B
    return-void
.end method

.method static wrongValue(LDog;Ljava/lang/String;)V
    .locals 0
    # refused: v1 holds java.lang.String, where Animal is needed
    iput-object p1, p0, LAnimal;->mother:LAnimal;
    return-void
.end method

.method static wrongPair(J)V
    .locals 0
    # refused: v0 holds long, where double is needed
    sput-wide p0, LAnimal;->weight:D
    return-void
.end method

.class public LCalls;
.super Ljava/lang/Object;

.method static tooFew(I)V
    .locals 0
    # refused: the call passes too few registers
    invoke-static {p0}, LDog;->m(II)V
    return-void
.end method

.method static tooMany(I)V
    .locals 0
    # refused: the call passes 2 registers, and needs 1
    invoke-static {p0, p0}, LDog;->m(I)V
    return-void
.end method

.method static noReceiver()V
    .locals 0
    # refused: the call passes 0 registers, and needs 1
    invoke-virtual {}, LDog;->m()V
    return-void
.end method

.method static splitPair(JJ)V
    .locals 0
    # refused: the call passes v0 without its high half
    invoke-static {p0, p3}, LDog;->m(J)V
    return-void
.end method

.method static rangePastTheEnd(I)V
    .locals 0
    # refused: it uses v1, and has 1 registers
    invoke-static/range {v0 .. v1}, LDog;->m(II)V
    return-void
.end method

.method static wrongArgument(LCat;)V
    .locals 0
    # refused: v0 holds Cat, where Dog is needed
    invoke-static {p0}, LDog;->m(LDog;)V
    return-void
.end method

.method static wrongReceiver(LCat;)V
    .locals 0
    # refused: v0 holds Cat, where Dog is needed
    invoke-virtual {p0}, LDog;->m()V
    return-void
.end method

.method static superOfAnother(LDog;)V
    .locals 0
    # refused: invoke-super names Animal, which is no supertype of the method's class
    invoke-super {p0}, LAnimal;->m()V
    return-void
.end method

.method static superOnAnother(LDog;)V
    .locals 0
    # refused: v0 holds Dog, where Calls is needed
    invoke-super {p0}, Ljava/lang/Object;->hashCode()I
    return-void
.end method

.method static classInitialiser()V
    .locals 0
    # refused: invoke-static cannot call an initialiser
    invoke-static {}, LDog;-><clinit>()V
    return-void
.end method

.method static resultOfVoid()V
    .locals 1
    invoke-static {}, LDog;->m()V
    # refused: move-result does not follow a call with such a result
    move-result v0
    return-void
.end method

.method static resultOfAnotherKind()V
    .locals 1
    invoke-static {}, LDog;->m()I
    # refused: move-result-object does not follow a call with such a result
    move-result-object v0
    return-void
.end method

.method static resultLate()V
    .locals 1
    invoke-static {}, LDog;->m()I
    nop
    # refused: move-result does not follow a call with such a result
    move-result v0
    return-void
.end method

.method static resultAsATarget()V
    .locals 1
    invoke-static {}, LDog;->m()I
    :again
    # refused: move-result does not follow a call with such a result
    move-result v0
    goto :again
.end method

.method static dynamic(F)V
    .locals 0
    # refused: v0 holds float, where int is needed
    invoke-custom {p0}, call_site_0("m", (I)V)@LDog;->link()V
    return-void
.end method

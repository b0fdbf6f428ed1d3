# Objects are used only after a constructor has run, and it runs once.

.class public LNew;
.super Ljava/lang/Object;

.method static copiesBecomeUsable()LDog;
    .locals 2
    new-instance v0, LDog;
    move-object v1, v0
    invoke-direct {v0}, LDog;-><init>()V
    return-object v1
.end method

.method static inALoop()V
    .locals 1
    :again
    new-instance v0, LDog;
    invoke-direct {v0}, LDog;-><init>()V
    goto :again
.end method

.method static bySuperclass()LPuppy;
    .locals 1
    new-instance v0, LPuppy;
    invoke-direct {v0}, LDog;-><init>()V
    return-object v0
.end method

.method static returned()LDog;
    .locals 1
    new-instance v0, LDog;
    # refused: v0 holds an uninitialised object, where Dog is needed
    return-object v0
.end method

.method static cast()V
    .locals 1
    new-instance v0, LDog;
    # refused: v0 holds an uninitialised object, where an initialised object is needed
    check-cast v0, LDog;
    return-void
.end method

.method static stored([LDog;I)V
    .locals 1
    new-instance v0, LDog;
    # refused: v0 holds an uninitialised object, where an initialised object is needed
    aput-object v0, p0, p1
    return-void
.end method

.method static fieldRead()V
    .locals 1
    new-instance v0, LDog;
    # refused: v0 holds an uninitialised object, where Animal is needed
    iget-byte v0, v0, LAnimal;->legs:B
    return-void
.end method

.method static anotherAllocation()LDog;
    .locals 2
    new-instance v0, LDog;
    new-instance v1, LDog;
    invoke-direct {v0}, LDog;-><init>()V
    # refused: v1 holds an uninitialised object, where Dog is needed
    return-object v1
.end method

.method static fromTheLastRound()LDog;
    .locals 2
    const/4 v1, 0x0
    :again
    new-instance v0, LDog;
    # refused: v1 holds no value that all paths agree on, where int or a reference is needed
    if-nez v1, :end
    move-object v1, v0
    goto :again
    :end
    invoke-direct {v0}, LDog;-><init>()V
    return-object v1
.end method

.method static twice()V
    .locals 1
    new-instance v0, LDog;
    invoke-direct {v0}, LDog;-><init>()V
    # refused: v0 holds Dog, where an uninitialised object is needed
    invoke-direct {v0}, LDog;-><init>()V
    return-void
.end method

.method static afterAFailedConstructor()LDog;
    .locals 1
    new-instance v0, LDog;
    :try
    invoke-direct {v0}, LDog;-><init>()V
    :tried
    .catchall {:try .. :tried} :caught
    return-object v0
    :caught
    # refused: v0 holds an uninitialised object, where Dog is needed
    return-object v0
.end method

.method static byAnotherClass()V
    .locals 1
    new-instance v0, LCat;
    # refused: Cat is given to another class's constructor
    invoke-direct {v0}, LDog;-><init>()V
    return-void
.end method

.method static virtually()V
    .locals 1
    new-instance v0, LDog;
    # refused: invoke-virtual cannot call an initialiser
    invoke-virtual {v0}, LDog;-><init>()V
    return-void
.end method

.method static ofAnArray()V
    .locals 1
    # refused: new-instance names no class
    new-instance v0, [I
    return-void
.end method

.method static constructor <clinit>(LDog;)V
    .locals 0
    # refused: a class initialiser takes arguments
    return-void
.end method

.class public LThis;
.super LAnimal;
.field early:I

.method constructor <init>(I)V
    .locals 0
    iput p1, p0, LThis;->early:I
    invoke-direct {p0}, LAnimal;-><init>()V
    const/4 p0, 0x0
    return-void
.end method

.method constructor <init>(Ljava/lang/Error;)V
    .locals 0
    throw p1
.end method

.method constructor <init>()V
    .locals 0
    # refused: the constructor returns before it has called another
    return-void
.end method

.method constructor <init>(Z)V
    .locals 0
    if-eqz p1, :end
    invoke-direct {p0}, LAnimal;-><init>()V
    :end
    # refused: the constructor returns before it has called another
    return-void
.end method

.method constructor <init>(LThis;)V
    .locals 0
    move-object p0, p1
    # refused: the constructor returns before it has called another
    return-void
.end method

.method constructor <init>(B)V
    .locals 0
    # refused: v0 holds an uninitialised object, where Animal is needed
    iput-byte p1, p0, LAnimal;->legs:B
    invoke-direct {p0}, LAnimal;-><init>()V
    return-void
.end method

.method constructor <init>(C)V
    .locals 0
    # refused: v0 holds an uninitialised object, where java.lang.Object is needed
    invoke-virtual {p0}, Ljava/lang/Object;->hashCode()I
    invoke-direct {p0}, LAnimal;-><init>()V
    return-void
.end method

# Throwing, catching, type tests and monitors.
.class LExceptions;
.super LTopic;

.field static final thrown:Ljava/lang/Error;

.method constructor <init>()V
    .registers 1
    invoke-direct {p0}, LTopic;-><init>()V
    return-void
.end method

# The register that a throwing instruction would have written keeps its old value and kind.
.method ints(II)V
    .locals 3
    const-string v0, "unwritten"
    and-int/lit8 v2, p2, 0x3
    add-int/lit8 v2, v2, -0x1
    :try
    new-array v1, v2, [I
    and-int/lit8 v2, p1, 0x1
    aget v0, v1, v2
    :tried
    .catch Ljava/lang/NegativeArraySizeException; {:try .. :tried} :taken
    .catch Ljava/lang/RuntimeException; {:try .. :tried} :dropped
    invoke-static {v0}, LTopic;->add(I)V
    const-string v0, "fell through"
    # A handler need not take its exception, and then other code may run into it.
    :dropped
    invoke-static {}, LTopic;->collectSometimes()V
    invoke-static {v0}, LTopic;->add(Ljava/lang/Object;)V
    return-void
    :taken
    move-exception v1
    invoke-static {v1}, LTopic;->add(Ljava/lang/Object;)V
    goto :dropped
.end method

# The loop's only back edge is a handler.
.method longs(JJ)V
    .locals 2
    long-to-int v1, p1
    and-int/lit8 v1, v1, 0x3
    sget-object v0, LExceptions;->thrown:Ljava/lang/Error;
    :again
    add-int/lit8 v1, v1, -0x1
    invoke-static {v1}, LTopic;->add(I)V
    if-ltz v1, :done
    :try
    throw v0
    :done
    .catchall {:try .. :done} :again
    return-void
.end method

.method floats(FF)V
    .locals 3
    const/4 v0, 0x0
    cmpl-float v1, p1, p2
    if-eqz v1, :chosen
    const-string v0, "text"
    if-ltz v1, :chosen
    move-object v0, p0
    :chosen
    instance-of v2, v0, Ljava/lang/CharSequence;
    invoke-static {v2}, LTopic;->add(I)V

    # The lock is taken through one register, and released through another.
    monitor-enter p0
    move-object v1, p0
    :try
    check-cast v0, Ljava/lang/String;
    invoke-virtual {v0}, Ljava/lang/String;->length()I
    move-result v0
    invoke-static {v0}, LTopic;->add(I)V
    const/4 v0, 0x0
    throw v0
    :tried
    .catchall {:try .. :tried} :release
    :release
    move-exception v0
    monitor-exit v1
    invoke-static {v0}, LTopic;->add(Ljava/lang/Object;)V
    invoke-static {p0}, Ljava/lang/Thread;->holdsLock(Ljava/lang/Object;)Z
    move-result v0
    invoke-static {v0}, LTopic;->add(I)V
    return-void
.end method

.method static constructor <clinit>()V
    .locals 1
    new-instance v0, Ljava/lang/Error;
    invoke-direct {v0}, Ljava/lang/Error;-><init>()V
    sput-object v0, LExceptions;->thrown:Ljava/lang/Error;
    return-void
.end method

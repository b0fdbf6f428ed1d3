# Registers have no declared types, so one may change its kind, or have several at once.
.class LUntyped;
.super LTopic;

.method constructor <init>()V
    .registers 1
    invoke-direct {p0}, LTopic;-><init>()V
    return-void
.end method

.method ints(II)V
    .locals 4
    # One zero is an int, a float and null; one wide constant a long and a double.
    const/4 v0, 0x0
    invoke-static {v0}, LTopic;->add(I)V
    invoke-static {v0}, LTopic;->add(F)V
    invoke-static {v0}, LTopic;->add(Ljava/lang/Object;)V
    const-wide/high16 v2, 0x4000000000000000L
    invoke-static {v2, v3}, LTopic;->add(J)V
    invoke-static {v2, v3}, LTopic;->add(D)V

    # Null from a constant on one path, and an object on the other.
    if-gez p1, :maybe_null
    new-array v0, v0, [I
    :maybe_null
    invoke-static {}, LTopic;->collectSometimes()V
    invoke-static {v0}, LTopic;->add(Ljava/lang/Object;)V

    # An int on one path and an object on the other: the collector must leave it alone.
    move v1, p1
    if-gez p2, :dead
    const-string v1, "object"
    :dead
    invoke-static {}, LTopic;->collectSometimes()V

    # The arguments' registers are reused for other kinds.
    int-to-float p0, p1
    invoke-static {p2}, Ljava/lang/String;->valueOf(I)Ljava/lang/String;
    move-result-object p1
    invoke-static {}, LTopic;->collectSometimes()V
    invoke-static {p0}, LTopic;->add(F)V
    invoke-static {p1}, LTopic;->add(Ljava/lang/Object;)V
    return-void
.end method

.method longs(JJ)V
    .locals 3
    # An object is copied, and moved by the collector, before its constructor runs.
    new-instance v0, Ljava/lang/StringBuilder;
    move-object v1, v0
    invoke-static {}, LTopic;->collectSometimes()V
    cmp-long v2, p1, p3
    if-gez v2, :other
    invoke-direct {v0}, Ljava/lang/StringBuilder;-><init>()V
    goto :made
    :other
    const-string v2, "other"
    invoke-direct {v1, v2}, Ljava/lang/StringBuilder;-><init>(Ljava/lang/String;)V
    :made
    invoke-virtual {v0, p1, p2}, Ljava/lang/StringBuilder;->append(J)Ljava/lang/StringBuilder;
    invoke-virtual {v1}, Ljava/lang/Object;->toString()Ljava/lang/String;
    move-result-object v0
    invoke-static {v0}, LTopic;->add(Ljava/lang/Object;)V
    return-void
.end method

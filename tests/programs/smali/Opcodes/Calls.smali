# Calls, and each kind of result.
.class LCalls;
.super LTopic;

.method constructor <init>()V
    .registers 1
    invoke-direct {p0}, LTopic;-><init>()V
    return-void
.end method

.method longs(JJ)V
    .locals 10
    new-instance v0, LCallee;
    invoke-direct/range {v0 .. v0}, LCallee;-><init>()V
    long-to-int v1, p3
    invoke-virtual {v0, v1, p1, p2, v1}, LCallee;->callAll(IJI)V

    const-string v0, "first"
    move-wide v2, p1
    long-to-float v4, p3
    long-to-double v5, p1
    move-wide v7, p3
    const-string v9, "last"
    invoke-static/range {v0 .. v9}, LCalls;->many(Ljava/lang/String;IJFDJLjava/lang/String;)Ljava/lang/String;
    move-result-object v0
    invoke-static {v0}, LTopic;->add(Ljava/lang/Object;)V

    # Results that are not taken, and a range of no registers.
    invoke-static {v1}, LCalls;->halve(I)F
    invoke-static {p1, p2}, Ljava/lang/Math;->abs(J)J
    invoke-static/range {}, LTopic;->collectSometimes()V
    invoke-static {v1}, LCalls;->halve(I)F
    move-result v0
    invoke-static {v0}, LTopic;->add(F)V
    return-void
.end method

.method static many(Ljava/lang/String;IJFDJLjava/lang/String;)Ljava/lang/String;
    .registers 10
    invoke-static {v1}, LTopic;->add(I)V
    invoke-static {v2, v3}, LTopic;->add(J)V
    invoke-static {v4}, LTopic;->add(F)V
    invoke-static {v5, v6}, LTopic;->add(D)V
    invoke-static {v7, v8}, LTopic;->add(J)V
    if-ltz v1, :first
    return-object v9
    :first
    return-object v0
.end method

.method static halve(I)F
    .registers 1
    shr-int/lit8 p0, p0, 0x1
    int-to-float p0, p0
    return p0
.end method

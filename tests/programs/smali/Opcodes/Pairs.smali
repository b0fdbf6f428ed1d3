# Register pairs that overlap. Every operand is read before the result is written.
.class LPairs;
.super LTopic;

.method constructor <init>()V
    .registers 1
    invoke-direct {p0}, LTopic;-><init>()V
    return-void
.end method

.method longs(JJ)V
    .locals 6
    move-wide v1, p1
    move-wide v0, v1
    invoke-static {v0, v1}, LTopic;->add(J)V
    move-wide v1, v0
    invoke-static {v1, v2}, LTopic;->add(J)V
    move-wide v3, p3
    add-long v2, v1, v3
    invoke-static {v2, v3}, LTopic;->add(J)V
    move-wide v0, p1
    mul-long v1, v0, v2
    invoke-static {v1, v2}, LTopic;->add(J)V
    neg-long v2, v1
    invoke-static {v2, v3}, LTopic;->add(J)V
    not-long v1, v2
    invoke-static {v1, v2}, LTopic;->add(J)V

    # The count is in the result's low half, then in its high half.
    long-to-int v0, p3
    shl-long v0, p1, v0
    invoke-static {v0, v1}, LTopic;->add(J)V
    long-to-int v1, p3
    ushr-long v0, p1, v1
    invoke-static {v0, v1}, LTopic;->add(J)V

    # A narrow result replaces half of its operand.
    move-wide v0, p1
    cmp-long v1, v0, p3
    invoke-static {v1}, LTopic;->add(I)V
    int-to-long v0, v1
    invoke-static {v0, v1}, LTopic;->add(J)V
    long-to-int v1, v0
    invoke-static {v1}, LTopic;->add(I)V
    int-to-double v1, v1
    invoke-static {v1, v2}, LTopic;->add(D)V
    return-void
.end method

.method doubles(DD)V
    .locals 4
    move-wide v0, p1
    move-wide v2, p3
    sub-double v1, v0, v2
    invoke-static {v1, v2}, LTopic;->add(D)V
    double-to-long v0, v1
    invoke-static {v0, v1}, LTopic;->add(J)V
    long-to-double v1, v0
    invoke-static {v1, v2}, LTopic;->add(D)V

    # One side leaves with half of the pair overwritten, and the other with all of it.
    cmpg-double v0, p1, p3
    if-gez v0, :whole
    const-string v2, "half"
    invoke-static {}, LTopic;->collectSometimes()V
    invoke-static {v2}, LTopic;->add(Ljava/lang/Object;)V
    return-void
    :whole
    invoke-static {v1, v2}, LTopic;->add(D)V
    return-void
.end method

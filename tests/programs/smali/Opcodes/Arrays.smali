# Arrays of every type.
.class LArrays;
.super LTopic;

.method constructor <init>()V
    .registers 1
    invoke-direct {p0}, LTopic;-><init>()V
    return-void
.end method

.method ints(II)V
    .locals 6
    const/4 v4, 0x4
    and-int/lit8 v5, p2, 0x3
    new-array v1, v4, [I
    aput p1, v1, v5
    aget v2, v1, v5
    invoke-static {v2}, LTopic;->add(I)V
    and-int/lit8 v0, p1, 0x1
    new-array v1, v4, [Z
    aput-boolean v0, v1, v5
    aget-boolean v2, v1, v5
    invoke-static {v2}, LTopic;->add(I)V
    new-array v1, v4, [B
    aput-byte p1, v1, v5
    aget-byte v2, v1, v5
    invoke-static {v2}, LTopic;->add(I)V
    new-array v1, v4, [C
    aput-char p1, v1, v5
    aget-char v2, v1, v5
    invoke-static {v2}, LTopic;->add(I)V
    new-array v1, v4, [S
    aput-short p1, v1, v5
    aget-short v2, v1, v5
    invoke-static {v2}, LTopic;->add(I)V
    const-string v0, "element"
    new-array v1, v4, [Ljava/lang/Object;
    aput-object v0, v1, v5
    aget-object v2, v1, v5
    invoke-static {v2}, LTopic;->add(Ljava/lang/Object;)V
    array-length v1, v1
    invoke-static {v1}, LTopic;->add(I)V
    return-void
.end method

.method longs(JJ)V
    .locals 6
    const/4 v4, 0x3
    const/4 v5, 0x2
    new-array v1, v4, [J
    aput-wide p1, v1, v5
    aget-wide v2, v1, v5
    invoke-static {v2, v3}, LTopic;->add(J)V
    return-void
.end method

.method floats(FF)V
    .locals 6
    const/4 v4, 0x3
    const/4 v5, 0x2
    new-array v1, v4, [F
    aput p1, v1, v5
    aget v2, v1, v5
    invoke-static {v2}, LTopic;->add(F)V
    return-void
.end method

.method doubles(DD)V
    .locals 6
    const/4 v4, 0x3
    const/4 v5, 0x2
    new-array v1, v4, [D
    aput-wide p1, v1, v5
    aget-wide v2, v1, v5
    invoke-static {v2, v3}, LTopic;->add(D)V
    return-void
.end method

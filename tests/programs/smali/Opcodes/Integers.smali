# Arithmetic on ints and longs, in the three-register and two-address forms.
.class LIntegers;
.super LTopic;

.method constructor <init>()V
    .registers 1
    invoke-direct {p0}, LTopic;-><init>()V
    return-void
.end method

.method ints(II)V
    .locals 1
    add-int v0, p1, p2
    invoke-static {v0}, LTopic;->add(I)V
    move v0, p1
    add-int/2addr v0, p2
    invoke-static {v0}, LTopic;->add(I)V
    sub-int v0, p1, p2
    invoke-static {v0}, LTopic;->add(I)V
    move v0, p1
    sub-int/2addr v0, p2
    invoke-static {v0}, LTopic;->add(I)V
    mul-int v0, p1, p2
    invoke-static {v0}, LTopic;->add(I)V
    move v0, p1
    mul-int/2addr v0, p2
    invoke-static {v0}, LTopic;->add(I)V
    and-int v0, p1, p2
    invoke-static {v0}, LTopic;->add(I)V
    move v0, p1
    and-int/2addr v0, p2
    invoke-static {v0}, LTopic;->add(I)V
    or-int v0, p1, p2
    invoke-static {v0}, LTopic;->add(I)V
    move v0, p1
    or-int/2addr v0, p2
    invoke-static {v0}, LTopic;->add(I)V
    xor-int v0, p1, p2
    invoke-static {v0}, LTopic;->add(I)V
    move v0, p1
    xor-int/2addr v0, p2
    invoke-static {v0}, LTopic;->add(I)V
    shl-int v0, p1, p2
    invoke-static {v0}, LTopic;->add(I)V
    move v0, p1
    shl-int/2addr v0, p2
    invoke-static {v0}, LTopic;->add(I)V
    shr-int v0, p1, p2
    invoke-static {v0}, LTopic;->add(I)V
    move v0, p1
    shr-int/2addr v0, p2
    invoke-static {v0}, LTopic;->add(I)V
    ushr-int v0, p1, p2
    invoke-static {v0}, LTopic;->add(I)V
    move v0, p1
    ushr-int/2addr v0, p2
    invoke-static {v0}, LTopic;->add(I)V
    neg-int v0, p1
    invoke-static {v0}, LTopic;->add(I)V
    not-int v0, p1
    invoke-static {v0}, LTopic;->add(I)V
    :try
    div-int v0, p1, p2
    invoke-static {v0}, LTopic;->add(I)V
    move v0, p1
    div-int/2addr v0, p2
    invoke-static {v0}, LTopic;->add(I)V
    rem-int v0, p1, p2
    invoke-static {v0}, LTopic;->add(I)V
    move v0, p1
    rem-int/2addr v0, p2
    invoke-static {v0}, LTopic;->add(I)V
    :tried
    return-void
    .catch Ljava/lang/ArithmeticException; {:try .. :tried} :zero
    :zero
    move-exception v0
    invoke-static {v0}, LTopic;->add(Ljava/lang/Object;)V
    return-void
.end method

.method longs(JJ)V
    .locals 3
    long-to-int v2, p3
    add-long v0, p1, p3
    invoke-static {v0, v1}, LTopic;->add(J)V
    move-wide v0, p1
    add-long/2addr v0, p3
    invoke-static {v0, v1}, LTopic;->add(J)V
    sub-long v0, p1, p3
    invoke-static {v0, v1}, LTopic;->add(J)V
    move-wide v0, p1
    sub-long/2addr v0, p3
    invoke-static {v0, v1}, LTopic;->add(J)V
    mul-long v0, p1, p3
    invoke-static {v0, v1}, LTopic;->add(J)V
    move-wide v0, p1
    mul-long/2addr v0, p3
    invoke-static {v0, v1}, LTopic;->add(J)V
    and-long v0, p1, p3
    invoke-static {v0, v1}, LTopic;->add(J)V
    move-wide v0, p1
    and-long/2addr v0, p3
    invoke-static {v0, v1}, LTopic;->add(J)V
    or-long v0, p1, p3
    invoke-static {v0, v1}, LTopic;->add(J)V
    move-wide v0, p1
    or-long/2addr v0, p3
    invoke-static {v0, v1}, LTopic;->add(J)V
    xor-long v0, p1, p3
    invoke-static {v0, v1}, LTopic;->add(J)V
    move-wide v0, p1
    xor-long/2addr v0, p3
    invoke-static {v0, v1}, LTopic;->add(J)V
    shl-long v0, p1, v2
    invoke-static {v0, v1}, LTopic;->add(J)V
    move-wide v0, p1
    shl-long/2addr v0, v2
    invoke-static {v0, v1}, LTopic;->add(J)V
    shr-long v0, p1, v2
    invoke-static {v0, v1}, LTopic;->add(J)V
    move-wide v0, p1
    shr-long/2addr v0, v2
    invoke-static {v0, v1}, LTopic;->add(J)V
    ushr-long v0, p1, v2
    invoke-static {v0, v1}, LTopic;->add(J)V
    move-wide v0, p1
    ushr-long/2addr v0, v2
    invoke-static {v0, v1}, LTopic;->add(J)V
    neg-long v0, p1
    invoke-static {v0, v1}, LTopic;->add(J)V
    not-long v0, p1
    invoke-static {v0, v1}, LTopic;->add(J)V
    cmp-long v0, p1, p3
    invoke-static {v0}, LTopic;->add(I)V
    :try
    rem-long v0, p1, p3
    invoke-static {v0, v1}, LTopic;->add(J)V
    move-wide v0, p1
    rem-long/2addr v0, p3
    invoke-static {v0, v1}, LTopic;->add(J)V
    div-long v0, p1, p3
    invoke-static {v0, v1}, LTopic;->add(J)V
    move-wide v0, p1
    div-long/2addr v0, p3
    invoke-static {v0, v1}, LTopic;->add(J)V
    :tried
    return-void
    .catch Ljava/lang/ArithmeticException; {:try .. :tried} :zero
    :zero
    move-exception v0
    invoke-static {v0}, LTopic;->add(Ljava/lang/Object;)V
    return-void
.end method

# Each form of constant and of literal operand, at the ends of its range.
.class LLiterals;
.super LTopic;

.method constructor <init>()V
    .registers 1
    invoke-direct {p0}, LTopic;-><init>()V
    return-void
.end method

.method ints(II)V
    .locals 1
    add-int/lit16 v0, p1, -0x8000
    invoke-static {v0}, LTopic;->add(I)V
    rsub-int v0, p1, 0x7fff
    invoke-static {v0}, LTopic;->add(I)V
    mul-int/lit16 v0, p1, -0x1235
    invoke-static {v0}, LTopic;->add(I)V
    div-int/lit16 v0, p1, -0x1
    invoke-static {v0}, LTopic;->add(I)V
    rem-int/lit16 v0, p1, 0x100
    invoke-static {v0}, LTopic;->add(I)V
    and-int/lit16 v0, p1, -0x100
    invoke-static {v0}, LTopic;->add(I)V
    or-int/lit16 v0, p1, 0x5555
    invoke-static {v0}, LTopic;->add(I)V
    xor-int/lit16 v0, p1, -0x8000
    invoke-static {v0}, LTopic;->add(I)V
    add-int/lit8 v0, p1, -0x80
    invoke-static {v0}, LTopic;->add(I)V
    rsub-int/lit8 v0, p1, 0x7f
    invoke-static {v0}, LTopic;->add(I)V
    mul-int/lit8 v0, p1, -0x3
    invoke-static {v0}, LTopic;->add(I)V
    div-int/lit8 v0, p1, 0x7
    invoke-static {v0}, LTopic;->add(I)V
    rem-int/lit8 v0, p1, -0x1
    invoke-static {v0}, LTopic;->add(I)V
    and-int/lit8 v0, p1, -0x10
    invoke-static {v0}, LTopic;->add(I)V
    or-int/lit8 v0, p1, 0x55
    invoke-static {v0}, LTopic;->add(I)V
    xor-int/lit8 v0, p1, -0x1
    invoke-static {v0}, LTopic;->add(I)V
    shl-int/lit8 v0, p1, 0x21
    invoke-static {v0}, LTopic;->add(I)V
    shr-int/lit8 v0, p1, -0x1
    invoke-static {v0}, LTopic;->add(I)V
    ushr-int/lit8 v0, p1, 0x20
    invoke-static {v0}, LTopic;->add(I)V
    if-gez p2, :remainder
    :try
    div-int/lit8 v0, p1, 0x0
    invoke-static {v0}, LTopic;->add(I)V
    :remainder
    rem-int/lit16 v0, p1, 0x0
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
    .locals 2
    const/4 v0, -0x8
    invoke-static {v0}, LTopic;->add(I)V
    const/4 v0, 0x7
    invoke-static {v0}, LTopic;->add(I)V
    const/16 v0, -0x8000
    invoke-static {v0}, LTopic;->add(I)V
    const v0, -0x7fffffff
    invoke-static {v0}, LTopic;->add(I)V
    const/high16 v0, -0x80000000
    invoke-static {v0}, LTopic;->add(I)V
    const/high16 v0, 0x3fc00000
    invoke-static {v0}, LTopic;->add(F)V
    const-wide/16 v0, -0x8000
    invoke-static {v0, v1}, LTopic;->add(J)V
    # enjarify, the oracle, does not extend the sign of this form.
    const-wide/32 v0, 0x7fffffff
    invoke-static {v0, v1}, LTopic;->add(J)V
    const-wide v0, 0x123456789abcdef0L
    invoke-static {v0, v1}, LTopic;->add(J)V
    const-wide/high16 v0, -0x8000000000000000L
    invoke-static {v0, v1}, LTopic;->add(J)V
    const-wide/high16 v0, 0x4004000000000000L
    invoke-static {v0, v1}, LTopic;->add(D)V
    const-string v0, "near \u0000\u00e9\ud800"
    invoke-static {v0}, LTopic;->add(Ljava/lang/Object;)V
    const-string/jumbo v0, "jumbo"
    invoke-static {v0}, LTopic;->add(Ljava/lang/Object;)V
    const-class v0, [[I
    invoke-virtual {v0}, Ljava/lang/Class;->getName()Ljava/lang/String;
    move-result-object v0
    invoke-static {v0}, LTopic;->add(Ljava/lang/Object;)V
    return-void
.end method

# Conditions, jumps of every width, and switches.
.class LBranches;
.super LTopic;

.method constructor <init>()V
    .registers 1
    invoke-direct {p0}, LTopic;-><init>()V
    return-void
.end method

.method ints(II)V
    .locals 1
    const/4 v0, 0x0
    if-eq p1, p2, :eq
    or-int/lit16 v0, v0, 0x1
    :eq
    if-ne p1, p2, :ne
    or-int/lit16 v0, v0, 0x2
    :ne
    if-lt p1, p2, :lt
    or-int/lit16 v0, v0, 0x4
    :lt
    if-ge p1, p2, :ge
    or-int/lit16 v0, v0, 0x8
    :ge
    if-gt p1, p2, :gt
    or-int/lit16 v0, v0, 0x10
    :gt
    if-le p1, p2, :le
    or-int/lit16 v0, v0, 0x20
    :le
    if-eqz p1, :eqz
    or-int/lit16 v0, v0, 0x40
    :eqz
    if-nez p1, :nez
    or-int/lit16 v0, v0, 0x80
    :nez
    if-ltz p1, :ltz
    or-int/lit16 v0, v0, 0x100
    :ltz
    if-gez p1, :gez
    or-int/lit16 v0, v0, 0x200
    :gez
    if-gtz p1, :gtz
    or-int/lit16 v0, v0, 0x400
    :gtz
    if-lez p1, :lez
    or-int/lit16 v0, v0, 0x800
    :lez
    invoke-static {v0}, LTopic;->add(I)V
    return-void
.end method


# The loop has two entries, and its back edges are a goto/32 and a switch.
.method longs(JJ)V
    .locals 2
    long-to-int v0, p1
    and-int/lit8 v0, v0, 0x7
    long-to-int v1, p3
    if-ltz v1, :second
    :first
    mul-int/lit8 v1, v1, 0x3
    goto/16 :second
    # Never reached.
    nop
    :second
    xor-int/2addr v1, v0
    add-int/lit8 v0, v0, -0x1
    nop
    packed-switch v0, :back
    if-ltz v0, :done
    goto/32 :first

    # A table may lie among the instructions.
    :back
    .packed-switch 0x2
        :second
        :first
        :second
    .end packed-switch

    :done
    invoke-static {v1}, LTopic;->add(I)V
    return-void
.end method

.method floats(FF)V
    .locals 2
    float-to-int v0, p1
    const/4 v1, 0x0
    packed-switch v0, :no_cases
    sparse-switch v0, :no_keys
    packed-switch v0, :highest
    packed-switch v0, :lowest
    sparse-switch v0, :spread
    goto :report
    :three
    add-int/lit8 v1, v1, 0x1
    :two
    add-int/lit8 v1, v1, 0x1
    :one
    add-int/lit8 v1, v1, 0x1
    :report
    invoke-static {v1}, LTopic;->add(I)V
    return-void

    :no_cases
    .packed-switch 0x0
    .end packed-switch
    :no_keys
    .sparse-switch
    .end sparse-switch
    :highest
    .packed-switch 0x7ffffffe
        :one
        :two
    .end packed-switch
    :lowest
    .packed-switch -0x80000000
        :three
        :one
    .end packed-switch
    :spread
    .sparse-switch
        -0x2 -> :one
        0x1 -> :two
        0xff -> :three
        0x1000000 -> :two
    .end sparse-switch
.end method

.method doubles(DD)V
    .locals 3
    const-string v0, "same"
    const/4 v1, 0x0
    cmpl-double v2, p1, p3
    if-ltz v2, :chosen
    const-string v1, "same"
    :chosen
    if-eq v0, v1, :equal
    add-int/lit8 v2, v2, 0x4
    :equal
    if-nez v1, :present
    add-int/lit8 v2, v2, 0x8
    :present
    invoke-static {v2}, LTopic;->add(I)V
    return-void
.end method

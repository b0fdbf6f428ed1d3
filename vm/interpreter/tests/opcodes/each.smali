# The methods of the class Each that are not generated.

.method public static narrowConstants()I
    .locals 2
    const/4 v0, -8
    const/16 v1, -0x8000
    add-int/2addr v0, v1
    const v1, -0x12345678
    add-int/2addr v0, v1
    nop
    const/high16 v1, 0x7fff0000
    add-int/2addr v0, v1
    return v0
.end method

.method public static wideConstants()J
    .locals 4
    const-wide/16 v0, -0x8000
    const-wide/32 v2, -0x12345678
    add-long/2addr v0, v2
    const-wide v2, 0x123456789abcdef0L
    add-long/2addr v0, v2
    const-wide/high16 v2, -0x1000000000000L
    add-long/2addr v0, v2
    return-wide v0
.end method

.method public static moves(IJ)J
    .locals 400
    move/16 v300, p0
    move/from16 v255, v300
    move/from16 v15, v255
    move v0, v15
    move-wide/16 v301, p1
    move-wide/from16 v253, v301
    move-wide/from16 v2, v253
    # The pairs overlap.
    move-wide v3, v2
    int-to-long v0, v0
    add-long/2addr v0, v3
    return-wide v0
.end method

# Counts down through a backward branch of each width.
.method public static loops(I)I
    .locals 1
    const/4 v0, 0
    goto/32 :test
    :far
    add-int/lit8 v0, v0, 1
    goto/16 :test
    :near
    goto/32 :far
    :middle
    goto/16 :near
    :first
    goto :middle
    :test
    add-int/lit8 p0, p0, -1
    if-gez p0, :first
    return v0
.end method

.method public static packed(I)I
    .locals 0
    goto :start
    :before
    const/4 p0, 1
    return p0
    :start
    packed-switch p0, :table
    const/4 p0, 0
    return p0
    :after
    const/4 p0, 2
    return p0
    :table
    .packed-switch -1
        :before
        :after
        :before
    .end packed-switch
.end method

.method public static sparse(I)I
    .locals 1
    sparse-switch p0, :empty
    sparse-switch p0, :table
    const/4 v0, 0
    return v0
    :odd
    const/4 v0, 1
    return v0
    :even
    const/4 v0, 2
    return v0
    :empty
    .sparse-switch
    .end sparse-switch
    :table
    .sparse-switch
        -0x80000000 -> :odd
        -33 -> :even
        1 -> :odd
        31 -> :even
        63 -> :odd
        0x7fffffff -> :even
    .end sparse-switch
.end method

# Arithmetic on floats and doubles.
.class LReals;
.super LTopic;

.method constructor <init>()V
    .registers 1
    invoke-direct {p0}, LTopic;-><init>()V
    return-void
.end method

.method floats(FF)V
    .locals 1
    add-float v0, p1, p2
    invoke-static {v0}, LTopic;->add(F)V
    move v0, p1
    add-float/2addr v0, p2
    invoke-static {v0}, LTopic;->add(F)V
    sub-float v0, p1, p2
    invoke-static {v0}, LTopic;->add(F)V
    move v0, p1
    sub-float/2addr v0, p2
    invoke-static {v0}, LTopic;->add(F)V
    mul-float v0, p1, p2
    invoke-static {v0}, LTopic;->add(F)V
    move v0, p1
    mul-float/2addr v0, p2
    invoke-static {v0}, LTopic;->add(F)V
    div-float v0, p1, p2
    invoke-static {v0}, LTopic;->add(F)V
    move v0, p1
    div-float/2addr v0, p2
    invoke-static {v0}, LTopic;->add(F)V
    rem-float v0, p1, p2
    invoke-static {v0}, LTopic;->add(F)V
    move v0, p1
    rem-float/2addr v0, p2
    invoke-static {v0}, LTopic;->add(F)V
    neg-float v0, p1
    invoke-static {v0}, LTopic;->add(F)V
    cmpl-float v0, p1, p2
    invoke-static {v0}, LTopic;->add(I)V
    cmpg-float v0, p1, p2
    invoke-static {v0}, LTopic;->add(I)V
    return-void
.end method

.method doubles(DD)V
    .locals 2
    add-double v0, p1, p3
    invoke-static {v0, v1}, LTopic;->add(D)V
    move-wide v0, p1
    add-double/2addr v0, p3
    invoke-static {v0, v1}, LTopic;->add(D)V
    sub-double v0, p1, p3
    invoke-static {v0, v1}, LTopic;->add(D)V
    move-wide v0, p1
    sub-double/2addr v0, p3
    invoke-static {v0, v1}, LTopic;->add(D)V
    mul-double v0, p1, p3
    invoke-static {v0, v1}, LTopic;->add(D)V
    move-wide v0, p1
    mul-double/2addr v0, p3
    invoke-static {v0, v1}, LTopic;->add(D)V
    div-double v0, p1, p3
    invoke-static {v0, v1}, LTopic;->add(D)V
    move-wide v0, p1
    div-double/2addr v0, p3
    invoke-static {v0, v1}, LTopic;->add(D)V
    rem-double v0, p1, p3
    invoke-static {v0, v1}, LTopic;->add(D)V
    move-wide v0, p1
    rem-double/2addr v0, p3
    invoke-static {v0, v1}, LTopic;->add(D)V
    neg-double v0, p1
    invoke-static {v0, v1}, LTopic;->add(D)V
    cmpl-double v0, p1, p3
    invoke-static {v0}, LTopic;->add(I)V
    cmpg-double v0, p1, p3
    invoke-static {v0}, LTopic;->add(I)V
    return-void
.end method

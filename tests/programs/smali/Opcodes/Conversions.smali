# Conversions between the numeric types.
.class LConversions;
.super LTopic;

.method constructor <init>()V
    .registers 1
    invoke-direct {p0}, LTopic;-><init>()V
    return-void
.end method

.method ints(II)V
    .locals 2
    int-to-long v0, p1
    invoke-static {v0, v1}, LTopic;->add(J)V
    int-to-float v0, p1
    invoke-static {v0}, LTopic;->add(F)V
    int-to-double v0, p1
    invoke-static {v0, v1}, LTopic;->add(D)V
    int-to-byte v0, p1
    invoke-static {v0}, LTopic;->add(I)V
    int-to-char v0, p1
    invoke-static {v0}, LTopic;->add(I)V
    int-to-short v0, p1
    invoke-static {v0}, LTopic;->add(I)V
    return-void
.end method

.method longs(JJ)V
    .locals 2
    long-to-int v0, p1
    invoke-static {v0}, LTopic;->add(I)V
    long-to-float v0, p1
    invoke-static {v0}, LTopic;->add(F)V
    long-to-double v0, p1
    invoke-static {v0, v1}, LTopic;->add(D)V
    return-void
.end method

.method floats(FF)V
    .locals 2
    float-to-int v0, p1
    invoke-static {v0}, LTopic;->add(I)V
    float-to-long v0, p1
    invoke-static {v0, v1}, LTopic;->add(J)V
    float-to-double v0, p1
    invoke-static {v0, v1}, LTopic;->add(D)V
    return-void
.end method

.method doubles(DD)V
    .locals 2
    double-to-int v0, p1
    invoke-static {v0}, LTopic;->add(I)V
    double-to-long v0, p1
    invoke-static {v0, v1}, LTopic;->add(J)V
    double-to-float v0, p1
    invoke-static {v0}, LTopic;->add(F)V
    return-void
.end method

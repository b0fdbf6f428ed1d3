# Every kind of call to an instance method, by list and by range.
.class LCallee;
.super LMixer$Base;

.method constructor <init>()V
    .registers 1
    invoke-direct {p0}, LMixer$Base;-><init>()V
    return-void
.end method

.method callAll(IJI)V
    .locals 2
    invoke-virtual {p0, p1, p2, p3, p4}, LMixer$Base;->mix(IJI)J
    move-result-wide v0
    invoke-static {v0, v1}, LTopic;->add(J)V
    invoke-virtual/range {p0 .. p4}, LMixer$Base;->mix(IJI)J
    move-result-wide v0
    invoke-static {v0, v1}, LTopic;->add(J)V
    invoke-interface {p0, p1, p2, p3, p4}, LMixer;->mix(IJI)J
    move-result-wide v0
    invoke-static {v0, v1}, LTopic;->add(J)V
    invoke-interface/range {p0 .. p4}, LMixer;->mix(IJI)J
    move-result-wide v0
    invoke-static {v0, v1}, LTopic;->add(J)V
    invoke-super {p0, p1, p2, p3, p4}, LMixer$Base;->mix(IJI)J
    move-result-wide v0
    invoke-static {v0, v1}, LTopic;->add(J)V
    invoke-super/range {p0 .. p4}, LMixer$Base;->mix(IJI)J
    move-result-wide v0
    invoke-static {v0, v1}, LTopic;->add(J)V
    invoke-direct {p0, p1, p2, p3, p4}, LCallee;->hidden(IJI)J
    move-result-wide v0
    invoke-static {v0, v1}, LTopic;->add(J)V
    invoke-direct/range {p0 .. p4}, LCallee;->hidden(IJI)J
    move-result-wide v0
    invoke-static {v0, v1}, LTopic;->add(J)V
    return-void
.end method

.method public mix(IJI)J
    .locals 0
    not-long p2, p2
    return-wide p2
.end method

.method private hidden(IJI)J
    .locals 0
    shl-long/2addr p2, p4
    return-wide p2
.end method

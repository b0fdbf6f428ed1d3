# Moves at every width, in a frame of more than 256 registers.
.class LMoves;
.super LTopic;

.method constructor <init>()V
    .registers 1
    invoke-direct {p0}, LTopic;-><init>()V
    return-void
.end method

.method ints(II)V
    .registers 300
    move/16 v290, p1
    move/from16 v200, p2
    move/from16 v0, v290
    invoke-static {v0}, LTopic;->add(I)V
    move/16 v1, v200
    move v2, v1
    invoke-static {v2}, LTopic;->add(I)V

    const-string v255, "far"
    move-object/16 v291, v255
    invoke-static {}, LTopic;->collectSometimes()V
    move-object/from16 v1, v291
    move-object v2, v1
    invoke-static {v2}, LTopic;->add(Ljava/lang/Object;)V
    invoke-static/range {v290 .. v290}, LTopic;->add(I)V
    return-void
.end method

.method longs(JJ)V
    .registers 300
    move-wide/16 v280, p1
    # This pair straddles the last register that eight bits can name.
    move-wide/from16 v255, p3
    move-wide/from16 v0, v280
    add-long v255, v255, v0
    move-wide/16 v2, v255
    invoke-static {v2, v3}, LTopic;->add(J)V
    move-wide v4, v0
    invoke-static {v4, v5}, LTopic;->add(J)V
    return-void
.end method

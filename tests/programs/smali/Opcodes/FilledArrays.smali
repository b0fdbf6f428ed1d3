# Arrays made from registers and from tables.
.class LFilledArrays;
.super LTopic;

.method constructor <init>()V
    .registers 1
    invoke-direct {p0}, LTopic;-><init>()V
    return-void
.end method

.method ints(II)V
    .locals 3
    filled-new-array {p2, p1, p1, p2, p1}, [I
    move-result-object v0
    invoke-static {v0}, Ljava/util/Arrays;->hashCode([I)I
    move-result v0
    invoke-static {v0}, LTopic;->add(I)V
    filled-new-array/range {p1 .. p2}, [I
    move-result-object v0
    invoke-static {v0}, Ljava/util/Arrays;->hashCode([I)I
    move-result v0
    invoke-static {v0}, LTopic;->add(I)V
    filled-new-array {}, [I
    move-result-object v0
    array-length v0, v0
    invoke-static {v0}, LTopic;->add(I)V
    # The array is not taken.
    filled-new-array {p1}, [I

    invoke-static {p1}, Ljava/lang/String;->valueOf(I)Ljava/lang/String;
    move-result-object v0
    const/4 v1, 0x0
    filled-new-array {v1, v0}, [Ljava/lang/String;
    move-result-object v2
    invoke-static {v2}, LTopic;->add(Ljava/lang/Object;)V
    invoke-static {v2}, Ljava/util/Arrays;->hashCode([Ljava/lang/Object;)I
    move-result v0
    invoke-static {v0}, LTopic;->add(I)V
    return-void
.end method

# Each table is shorter than its array.
.method longs(JJ)V
    .locals 2
    const/4 v0, 0x4
    new-array v1, v0, [B
    fill-array-data v1, :bytes
    invoke-static {v1}, Ljava/util/Arrays;->hashCode([B)I
    move-result v1
    invoke-static {v1}, LTopic;->add(I)V
    new-array v1, v0, [C
    fill-array-data v1, :chars
    invoke-static {v1}, Ljava/util/Arrays;->hashCode([C)I
    move-result v1
    invoke-static {v1}, LTopic;->add(I)V
    new-array v1, v0, [I
    fill-array-data v1, :words
    invoke-static {v1}, Ljava/util/Arrays;->hashCode([I)I
    move-result v1
    invoke-static {v1}, LTopic;->add(I)V
    new-array v1, v0, [F
    fill-array-data v1, :words
    invoke-static {v1}, Ljava/util/Arrays;->hashCode([F)I
    move-result v1
    invoke-static {v1}, LTopic;->add(I)V
    new-array v1, v0, [J
    fill-array-data v1, :wide
    invoke-static {v1}, Ljava/util/Arrays;->hashCode([J)I
    move-result v1
    invoke-static {v1}, LTopic;->add(I)V
    return-void

    :bytes
    .array-data 1
        0x1t -0x80t 0x7ft
    .end array-data
    :chars
    .array-data 2
        -0x1s 0x2s 0x3s
    .end array-data
    :words
    .array-data 4
        0x3f800000 -0x80000000
    .end array-data
    :wide
    .array-data 8
        0x123456789abcdef0L
    .end array-data
.end method

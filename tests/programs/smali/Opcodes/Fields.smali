# Instance and static fields of every type, and the values that statics start with.
.class LFields;
.super LTopic;

.field int:I
.field boolean:Z
.field byte:B
.field char:C
.field short:S
.field long:J
.field float:F
.field double:D
.field string:Ljava/lang/String;

# The int and the long take their full width: enjarify, the oracle, does not extend their signs.
.field static static_int:I = -0x7fffffff
.field static static_boolean:Z = true
.field static static_byte:B = -0x80t
.field static static_char:C = '\uffff'
.field static static_short:S = -0x8000s
.field static static_long:J = -0x7fffffff00000000L
.field static static_float:F = 1.5f
.field static static_double:D = -0.0
.field static static_string:Ljava/lang/String; = "initial"

.method constructor <init>()V
    .registers 1
    invoke-direct {p0}, LTopic;-><init>()V
    return-void
.end method

.method static constructor <clinit>()V
    .locals 2
    sget v0, LFields;->static_int:I
    invoke-static {v0}, LTopic;->add(I)V
    sget-boolean v0, LFields;->static_boolean:Z
    invoke-static {v0}, LTopic;->add(I)V
    sget-byte v0, LFields;->static_byte:B
    invoke-static {v0}, LTopic;->add(I)V
    sget-char v0, LFields;->static_char:C
    invoke-static {v0}, LTopic;->add(I)V
    sget-short v0, LFields;->static_short:S
    invoke-static {v0}, LTopic;->add(I)V
    sget-wide v0, LFields;->static_long:J
    invoke-static {v0, v1}, LTopic;->add(J)V
    sget v0, LFields;->static_float:F
    invoke-static {v0}, LTopic;->add(F)V
    sget-wide v0, LFields;->static_double:D
    invoke-static {v0, v1}, LTopic;->add(D)V
    sget-object v0, LFields;->static_string:Ljava/lang/String;
    invoke-static {v0}, LTopic;->add(Ljava/lang/Object;)V
    return-void
.end method

.method ints(II)V
    .locals 3
    move v0, p1
    iput v0, p0, LFields;->int:I
    sput v0, LFields;->static_int:I
    iget v2, p0, LFields;->int:I
    invoke-static {v2}, LTopic;->add(I)V
    sget v2, LFields;->static_int:I
    invoke-static {v2}, LTopic;->add(I)V
    and-int/lit8 v0, p1, 0x1
    iput-boolean v0, p0, LFields;->boolean:Z
    sput-boolean v0, LFields;->static_boolean:Z
    iget-boolean v2, p0, LFields;->boolean:Z
    invoke-static {v2}, LTopic;->add(I)V
    sget-boolean v2, LFields;->static_boolean:Z
    invoke-static {v2}, LTopic;->add(I)V
    int-to-byte v0, p1
    iput-byte v0, p0, LFields;->byte:B
    sput-byte v0, LFields;->static_byte:B
    iget-byte v2, p0, LFields;->byte:B
    invoke-static {v2}, LTopic;->add(I)V
    sget-byte v2, LFields;->static_byte:B
    invoke-static {v2}, LTopic;->add(I)V
    int-to-char v0, p1
    iput-char v0, p0, LFields;->char:C
    sput-char v0, LFields;->static_char:C
    iget-char v2, p0, LFields;->char:C
    invoke-static {v2}, LTopic;->add(I)V
    sget-char v2, LFields;->static_char:C
    invoke-static {v2}, LTopic;->add(I)V
    int-to-short v0, p1
    iput-short v0, p0, LFields;->short:S
    sput-short v0, LFields;->static_short:S
    iget-short v2, p0, LFields;->short:S
    invoke-static {v2}, LTopic;->add(I)V
    sget-short v2, LFields;->static_short:S
    invoke-static {v2}, LTopic;->add(I)V
    invoke-static {p2}, Ljava/lang/String;->valueOf(I)Ljava/lang/String;
    move-result-object v0
    iput-object v0, p0, LFields;->string:Ljava/lang/String;
    sput-object v0, LFields;->static_string:Ljava/lang/String;
    iget-object v2, p0, LFields;->string:Ljava/lang/String;
    invoke-static {v2}, LTopic;->add(Ljava/lang/Object;)V
    sget-object v2, LFields;->static_string:Ljava/lang/String;
    invoke-static {v2}, LTopic;->add(Ljava/lang/Object;)V
    return-void
.end method

.method longs(JJ)V
    .locals 4
    iput-wide p1, p0, LFields;->long:J
    sput-wide p1, LFields;->static_long:J
    iget-wide v2, p0, LFields;->long:J
    invoke-static {v2, v3}, LTopic;->add(J)V
    sget-wide v2, LFields;->static_long:J
    invoke-static {v2, v3}, LTopic;->add(J)V
    return-void
.end method

.method floats(FF)V
    .locals 3
    iput p1, p0, LFields;->float:F
    sput p1, LFields;->static_float:F
    iget v2, p0, LFields;->float:F
    invoke-static {v2}, LTopic;->add(F)V
    sget v2, LFields;->static_float:F
    invoke-static {v2}, LTopic;->add(F)V
    return-void
.end method

.method doubles(DD)V
    .locals 4
    iput-wide p1, p0, LFields;->double:D
    sput-wide p1, LFields;->static_double:D
    iget-wide v2, p0, LFields;->double:D
    invoke-static {v2, v3}, LTopic;->add(D)V
    sget-wide v2, LFields;->static_double:D
    invoke-static {v2, v3}, LTopic;->add(D)V
    return-void
.end method

# Every kind of item that a dex file can hold. It is read and written, never run.
.class public abstract Lsample/Everything;
.super Ljava/lang/Object;
.implements Ljava/lang/Runnable;
.implements Ljava/io/Serializable;
.source "Everything.java"

.annotation runtime Lsample/Values;
    aByte = -0x80t
    aShort = 0x7fffs
    aChar = '\uffff'
    anInt = -0x81
    aLong = 0x80000000L
    aFloat = 1.5f
    aDouble = -0.0
    aBoolean = true
    aNull = null
    aString = "nul \u0000, pair \ud83d\ude00, half \ud800"
    aType = [Ljava/lang/String;
    aField = Lsample/Everything;->count:I
    aMethod = Lsample/Everything;->run()V
    anEnum = .enum Ljava/lang/Thread$State;->NEW:Ljava/lang/Thread$State;
    anArray = { 1, { "nested" }, {} }
    anAnnotation = .subannotation Lsample/Inner;
        value = 0x1L
    .end subannotation
.end annotation

.field static final A_ZERO:J = 0x0L
.field static final B_TEXT:Ljava/lang/String; = "text"
.field static final C_UNSET:F
.field static final D_TYPE:Ljava/lang/Class; = Lsample/Everything;
.field static Z_LAST:I

.field private volatile count:I
    .annotation build Lsample/Marker;
    .end annotation
.end field

.method public constructor <init>()V
    .registers 1
    invoke-direct {p0}, Ljava/lang/Object;-><init>()V
    return-void
.end method

.method public abstract run()V
    .annotation system Ldalvik/annotation/Throws;
        value = { Ljava/io/IOException; }
    .end annotation
.end method

.method public static native annotated(IJLjava/lang/String;)V
    .param p1
        .annotation runtime Lsample/Marker;
        .end annotation
    .end param
.end method

.method public debugged(JLjava/util/List;)I
    .registers 6
    .param p1, "wide"
    .prologue
    .line 100
    const/4 v0, 0x1
    .local v0, "plain":I
    .line 3
    move-object v1, p3
    .local v1, "generic":Ljava/util/List;, "Ljava/util/List<TT;>;"
    .line 70000
    nop
    .end local v0
    .source "Other.java"
    const/4 v0, 0x2
    .restart local v0
    .epilogue
    return v0
.end method

.method static tables(I)[S
    .registers 3
    const/4 v0, 0x3
    new-array v0, v0, [S
    fill-array-data v0, :data
    packed-switch p0, :packed
    :first
    sparse-switch p0, :sparse
    :second
    goto/32 :third
    :third
    const-string/jumbo v1, "chosen"
    goto/16 :last
    :last
    return-object v0

    :data
    .array-data 2
        1s -1s 0x7fffs
    .end array-data
    :packed
    .packed-switch 0x7ffffffe
        :first
        :second
    .end packed-switch
    :sparse
    .sparse-switch
        -0x80000000 -> :second
        0x5 -> :last
    .end sparse-switch
.end method

.method static guarded(II)I
    .registers 3
    :outer
    div-int v0, p0, p1
    :inner
    rem-int v0, p0, p1
    :end
    .catch Ljava/lang/ArithmeticException; {:inner .. :end} :typed
    .catchall {:outer .. :end} :any
    return v0
    :typed
    return p0
    :any
    move-exception v0
    throw v0
.end method

.method static dynamic(Ljava/lang/invoke/MethodHandle;)V
    .registers 3
    const-method-handle v0, static-get@Lsample/Everything;->Z_LAST:I
    const-method-type v1, (IJ)V
    invoke-polymorphic {p0, v0}, Ljava/lang/invoke/MethodHandle;->invoke([Ljava/lang/Object;)Ljava/lang/Object;, (Ljava/lang/Object;)V
    invoke-custom {v0}, call_site_0("apply", (Ljava/lang/Object;)V, 0x7, "extra")@Lsample/Everything;->link(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/invoke/MethodType;ILjava/lang/String;)Ljava/lang/invoke/CallSite;
    return-void
.end method

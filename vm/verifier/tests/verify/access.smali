# Which classes and members a method may use.

.class public Lhome/Owner;
.super Ljava/lang/Object;
.field private static private:I
.field static package:I
.field protected static protected:I
.field public static public:I
.field public static final final:I
.field protected inherited:I

.method private static native secret()V
.end method

.method public static native secret(I)V
.end method

.method static own()V
    .locals 1
    sget v0, Lhome/Owner;->private:I
    sput v0, Lhome/Owner;->final:I
    return-void
.end method

.class Lhome/Hidden;
.super Ljava/lang/Object;

.class public Lhome/Owner$Inner$1;
.super Ljava/lang/Object;

.method static nestmate()V
    .locals 1
    sget v0, Lhome/Owner;->private:I
    invoke-static {}, Lhome/Owner;->secret()V
    return-void
.end method

.class public Lhome/Renamed;
.super Ljava/lang/Object;
.annotation system Ldalvik/annotation/NestHost;
    host = Lhome/Owner;
.end annotation

.method static nestmate()V
    .locals 1
    sget v0, Lhome/Owner;->private:I
    return-void
.end method

.class synthetic Lhome/Renamed$$Lambda$0;
.super Ljava/lang/Object;

.method static nestmate()V
    .locals 1
    sget v0, Lhome/Owner;->private:I
    return-void
.end method

.class public Lhome/Neighbour;
.super Ljava/lang/Object;

.method static reads()V
    .locals 1
    sget v0, Lhome/Owner;->package:I
    sget v0, Lhome/Owner;->protected:I
    const-class v0, Lhome/Hidden;
    # denied: class home.Neighbour tried to access private field home.Owner.private
    sget v0, Lhome/Owner;->private:I
    # denied: class home.Neighbour tried to update final field home.Owner.final
    sput v0, Lhome/Owner;->final:I
    invoke-static {v0}, Lhome/Owner;->secret(I)V
    # denied: class home.Neighbour tried to access private method home.Owner.secret
    invoke-static {}, Lhome/Owner;->secret()V
    return-void
.end method

.class public Lhome/away/Stranger;
.super Ljava/lang/Object;

.method static reads()V
    .locals 1
    sget v0, Lhome/Owner;->public:I
    sget v0, Lhome/Owner;->absent:I
    # denied: class home.away.Stranger tried to access field home.Owner.package
    sget v0, Lhome/Owner;->package:I
    # denied: class home.away.Stranger tried to access protected field home.Owner.protected
    sget v0, LHeir;->protected:I
    # denied: failed to access class home.Hidden from class home.away.Stranger
    new-array v0, v0, [Lhome/Hidden;
    return-void
.end method

.class public interface abstract LConstants;
.super Ljava/lang/Object;
.field public static final private:I

.class public LHeir;
.super Lhome/Owner;
.implements LConstants;

.method reads([I)V
    .locals 1
    sget v0, LHeir;->protected:I
    iget v0, p0, Lhome/Owner;->inherited:I
    invoke-virtual {p1}, Ljava/lang/Object;->clone()Ljava/lang/Object;
    invoke-virtual {p1}, [I->clone()Ljava/lang/Object;
    # Object's protected method is not the interface's.
    sget-object v0, LConstants;->instance:LConstants;
    invoke-interface {v0}, LConstants;->clone()Ljava/lang/Object;
    # The interface's field hides the superclass's.
    sget v0, LHeir;->private:I
    # denied: class Heir tried to access field home.Owner.package
    sget v0, LHeir;->package:I
    return-void
.end method

.method static onAnother(Lhome/Owner;)V
    .locals 0
    # refused: a protected member is used on home.Owner, which is not Heir
    iget p0, p0, Lhome/Owner;->inherited:I
    return-void
.end method

.method static onASibling(LSibling;)V
    .locals 1
    sget v0, LSibling;->protected:I
    # denied: class Heir tried to access protected field home.Owner.inherited
    iget v0, p0, LSibling;->inherited:I
    return-void
.end method

.class public LSibling;
.super Lhome/Owner;

.class synthetic LHeir$$Lambda$0;
.super Ljava/lang/Object;

.method static withItsMakersRights(LHeir;)V
    .locals 1
    iget v0, p0, Lhome/Owner;->inherited:I
    # denied: class Heir$$Lambda$0 tried to access private field home.Owner.private
    sget v0, Lhome/Owner;->private:I
    return-void
.end method

.class public LCaller;
.super Ljava/lang/Object;

.method static byTheWrongKindOfCall(LPet;LDog;[LPet;)V
    .locals 0
    # denied: Found interface Pet, but class was expected
    invoke-virtual {p0}, LPet;->hashCode()I
    # denied: Found class Dog, but interface was expected
    invoke-interface {p1}, LDog;->hashCode()I
    invoke-virtual {p2}, [LPet;->clone()Ljava/lang/Object;
    return-void
.end method

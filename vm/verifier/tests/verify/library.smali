# The classes that the other files use.

.class public Ljava/lang/Object;
.method public constructor <init>()V
    .locals 0
    return-void
.end method
.method protected native clone()Ljava/lang/Object;
.end method
.method public native hashCode()I
.end method

.class public final Ljava/lang/String;
.super Ljava/lang/Object;

.class public final Ljava/lang/Class;
.super Ljava/lang/Object;

.class public Ljava/lang/Throwable;
.super Ljava/lang/Object;

.class public Ljava/lang/Error;
.super Ljava/lang/Throwable;

.class public Ljava/lang/Exception;
.super Ljava/lang/Throwable;

.class public interface abstract LPet;
.super Ljava/lang/Object;

.class public LAnimal;
.super Ljava/lang/Object;
.field public legs:B
.field public mother:LAnimal;
.field public static weight:D

.class public LDog;
.super LAnimal;
.implements LPet;

.class public LPuppy;
.super LDog;

.class public LCat;
.super LAnimal;

# Neither of these can be loaded.
.class public LOrphan;
.super LMissing;

.class public LStray;
.super LAnimal;
.implements LMissing;

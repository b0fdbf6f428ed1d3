#! stdout: made
#! stdout: inherited
#! stdout: 7
# Android lets a class inherit its constructors, which java does not.
.class public LInheritedConstructors;
.super Ljava/lang/Object;

.method public static main([Ljava/lang/String;)V
    .registers 4
    sget-object v2, Ljava/lang/System;->out:Ljava/io/PrintStream;
    new-instance v0, LInheritedConstructors;
    invoke-direct {v0}, LInheritedConstructors;-><init>()V
    const-string v0, "made"
    invoke-virtual {v2, v0}, Ljava/io/PrintStream;->println(Ljava/lang/String;)V

    new-instance v0, LMiddle;
    const-string v1, "inherited"
    invoke-direct {v0, v1}, LMiddle;-><init>(Ljava/lang/String;)V
    invoke-virtual {v0}, Ljava/lang/Throwable;->getMessage()Ljava/lang/String;
    move-result-object v0
    invoke-virtual {v2, v0}, Ljava/io/PrintStream;->println(Ljava/lang/String;)V

    new-instance v0, LBottom;
    invoke-direct {v0}, LBottom;-><init>()V
    invoke-virtual {v0}, Ljava/lang/Throwable;->getMessage()Ljava/lang/String;
    move-result-object v0
    invoke-virtual {v2, v0}, Ljava/io/PrintStream;->println(Ljava/lang/String;)V
    return-void
.end method

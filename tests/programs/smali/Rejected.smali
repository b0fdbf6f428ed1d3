# What the VM does with code and classes that break the rules. The verifier's own tests have the rules.
#! stdout: java.lang.VerifyError: 'int Rejected.forgesReference(int)' at offset 0x0001: v0 holds int, where a reference is needed
#! stdout: java.lang.VerifyError: 'int Rejected.forgesReference(int)' at offset 0x0001: v0 holds int, where a reference is needed
#! stdout: java.lang.VerifyError: 'int Rejected.skipsConstructor(int)' at offset 0x0002: java.lang.String is given to another class's constructor
#! stdout: 0
#! stdout: java.lang.IllegalAccessError: class Rejected tried to access private field Vault.secret
#! stdout: java.lang.IllegalAccessError: class Rejected tried to access private method Vault.open
#! stdout: 0
#! stdout: java.lang.NoClassDefFoundError: Absent
#! stdout: java.lang.ClassFormatError: class FalseInterface is an interface, and must extend only java.lang.Object
#! stdout: java.lang.ClassFormatError: malformed static field's value
.class public LRejected;
.super Ljava/lang/Object;

.method public static main([Ljava/lang/String;)V
    .locals 3
    const/4 v0, 0x0
    :next
    :try
    invoke-static {v0}, LRejected;->attempt(I)I
    move-result v1
    :tried
    .catch Ljava/lang/LinkageError; {:try .. :tried} :caught
    invoke-static {v1}, Ljava/lang/String;->valueOf(I)Ljava/lang/String;
    move-result-object v1
    goto :print
    :caught
    move-exception v1
    :print
    sget-object v2, Ljava/lang/System;->out:Ljava/io/PrintStream;
    invoke-virtual {v2, v1}, Ljava/io/PrintStream;->println(Ljava/lang/Object;)V
    add-int/lit8 v0, v0, 0x1
    const/16 v1, 0xa
    if-lt v0, v1, :next
    return-void
.end method

.method static attempt(I)I
    .locals 1
    packed-switch p0, :attempts
    :forge
    invoke-static {p0}, LRejected;->forgesReference(I)I
    return p0
    :skip
    invoke-static {p0}, LRejected;->skipsConstructor(I)I
    return p0
    :trespass
    add-int/lit8 p0, p0, -0x3
    invoke-static {p0}, LRejected;->trespasses(I)I
    move-result p0
    return p0
    :absent
    add-int/lit8 p0, p0, -0x6
    invoke-static {p0}, LRejected;->mentionsAbsent(I)I
    move-result p0
    return p0
    :disguise
    const-string v0, "text"
    check-cast v0, LFalseInterface;
    return p0
    :mistyped
    sget-object v0, LMistyped;->numbers:[I
    array-length p0, v0
    return p0

    :attempts
    .packed-switch 0x0
        :forge
        :forge
        :skip
        :trespass
        :trespass
        :trespass
        :absent
        :absent
        :disguise
        :mistyped
    .end packed-switch
.end method

.method static forgesReference(I)I
    .locals 0
    nop
    array-length p0, p0
    return p0
.end method

.method static skipsConstructor(I)I
    .locals 1
    new-instance v0, Ljava/lang/String;
    invoke-direct {v0}, Ljava/lang/Object;-><init>()V
    return p0
.end method

# Only an instruction that runs is at fault, and it is even if the owner has resolved the member.
.method static trespasses(I)I
    .locals 1
    invoke-static {}, LVault;->useOwnMembers()V
    if-eqz p0, :done
    const/4 v0, 0x1
    if-ne p0, v0, :call
    sget p0, LVault;->secret:I
    return p0
    :call
    invoke-static {}, LVault;->open()V
    :done
    return p0
.end method

.method static mentionsAbsent(I)I
    .locals 1
    if-eqz p0, :done
    new-instance v0, LAbsent;
    invoke-direct {v0}, LAbsent;-><init>()V
    invoke-virtual {v0}, Ljava/lang/Number;->intValue()I
    :done
    return p0
.end method

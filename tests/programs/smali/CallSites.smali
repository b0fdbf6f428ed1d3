# What dx leaves for the runtime to link: lambdas, concatenation and calls of method handles.
#! stdout: 7 of 4294967296
#! stdout: 7 of 4294967296
#! stdout: ff
#! stdout: 11111111
.class public LCallSites;
.super Ljava/lang/Object;

.method private static synthetic lambda$0(IJ)V
    .locals 1
    invoke-custom/range {p0 .. p2}, call_site_0("makeConcatWithConstants", (IJ)Ljava/lang/String;, "\u0001 of \u0001")@Ljava/lang/invoke/StringConcatFactory;->makeConcatWithConstants(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/invoke/MethodType;Ljava/lang/String;[Ljava/lang/Object;)Ljava/lang/invoke/CallSite;
    move-result-object v0
    invoke-static {v0}, LCallSites;->print(Ljava/lang/String;)V
    return-void
.end method

.method static print(Ljava/lang/String;)V
    .locals 1
    sget-object v0, Ljava/lang/System;->out:Ljava/io/PrintStream;
    invoke-virtual {v0, p0}, Ljava/io/PrintStream;->println(Ljava/lang/String;)V
    return-void
.end method

.method public static main([Ljava/lang/String;)V
    .locals 5
    const/4 v0, 0x7
    const-wide v1, 0x100000000L
    invoke-custom {v0, v1, v2}, call_site_1("run", (IJ)Ljava/lang/Runnable;, ()V, invoke-static@LCallSites;->lambda$0(IJ)V, ()V)@Ljava/lang/invoke/LambdaMetafactory;->metafactory(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/invoke/MethodType;Ljava/lang/invoke/MethodType;Ljava/lang/invoke/MethodHandle;Ljava/lang/invoke/MethodType;)Ljava/lang/invoke/CallSite;
    move-result-object v0
    invoke-interface {v0}, Ljava/lang/Runnable;->run()V
    invoke-interface {v0}, Ljava/lang/Runnable;->run()V

    const-string v0, "(II)Ljava/lang/String;"
    const/4 v1, 0x0
    invoke-static {v0, v1}, Ljava/lang/invoke/MethodType;->fromMethodDescriptorString(Ljava/lang/String;Ljava/lang/ClassLoader;)Ljava/lang/invoke/MethodType;
    move-result-object v3
    invoke-static {}, Ljava/lang/invoke/MethodHandles;->lookup()Ljava/lang/invoke/MethodHandles$Lookup;
    move-result-object v0
    const-class v1, Ljava/lang/Integer;
    const-string v2, "toString"
    invoke-virtual {v0, v1, v2, v3}, Ljava/lang/invoke/MethodHandles$Lookup;->findStatic(Ljava/lang/Class;Ljava/lang/String;Ljava/lang/invoke/MethodType;)Ljava/lang/invoke/MethodHandle;
    move-result-object v0
    const/16 v1, 0xff
    const/16 v2, 0x10
    invoke-polymorphic {v0, v1, v2}, Ljava/lang/invoke/MethodHandle;->invokeExact([Ljava/lang/Object;)Ljava/lang/Object;, (II)Ljava/lang/String;
    move-result-object v4
    invoke-static {v4}, LCallSites;->print(Ljava/lang/String;)V
    const/4 v2, 0x2
    invoke-polymorphic/range {v0 .. v2}, Ljava/lang/invoke/MethodHandle;->invoke([Ljava/lang/Object;)Ljava/lang/Object;, (II)Ljava/lang/String;
    move-result-object v4
    invoke-static {v4}, LCallSites;->print(Ljava/lang/String;)V
    return-void
.end method

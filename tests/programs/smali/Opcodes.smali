# Every opcode that the VM executes, in forms that the packer emits and forms that it never does.
#! stats default eager: jit.traces_compiled > 12
.class public LOpcodes;
.super Ljava/lang/Object;

.method public static main([Ljava/lang/String;)V
    .locals 1
    new-instance v0, LIntegers;
    invoke-direct {v0}, LIntegers;-><init>()V
    invoke-virtual {v0}, LTopic;->run()V
    new-instance v0, LReals;
    invoke-direct {v0}, LReals;-><init>()V
    invoke-virtual {v0}, LTopic;->run()V
    new-instance v0, LConversions;
    invoke-direct {v0}, LConversions;-><init>()V
    invoke-virtual {v0}, LTopic;->run()V
    new-instance v0, LLiterals;
    invoke-direct {v0}, LLiterals;-><init>()V
    invoke-virtual {v0}, LTopic;->run()V
    new-instance v0, LMoves;
    invoke-direct {v0}, LMoves;-><init>()V
    invoke-virtual {v0}, LTopic;->run()V
    new-instance v0, LPairs;
    invoke-direct {v0}, LPairs;-><init>()V
    invoke-virtual {v0}, LTopic;->run()V
    new-instance v0, LUntyped;
    invoke-direct {v0}, LUntyped;-><init>()V
    invoke-virtual {v0}, LTopic;->run()V
    new-instance v0, LBranches;
    invoke-direct {v0}, LBranches;-><init>()V
    invoke-virtual {v0}, LTopic;->run()V
    new-instance v0, LFields;
    invoke-direct {v0}, LFields;-><init>()V
    invoke-virtual {v0}, LTopic;->run()V
    new-instance v0, LArrays;
    invoke-direct {v0}, LArrays;-><init>()V
    invoke-virtual {v0}, LTopic;->run()V
    new-instance v0, LFilledArrays;
    invoke-direct {v0}, LFilledArrays;-><init>()V
    invoke-virtual {v0}, LTopic;->run()V
    new-instance v0, LCalls;
    invoke-direct {v0}, LCalls;-><init>()V
    invoke-virtual {v0}, LTopic;->run()V
    new-instance v0, LExceptions;
    invoke-direct {v0}, LExceptions;-><init>()V
    invoke-virtual {v0}, LTopic;->run()V
    return-void
.end method

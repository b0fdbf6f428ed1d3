//! jar: asm.jar from libasm-java
//! generate: OddStacks$Generator
//! convert: --positions=lines

/** Code that the JVM verifies and that optimisers and other compilers emit, but javac does not. */
public class OddStacks {
    static native int swapsInLoop(int a, int b, int rounds);
    static native long shuffles(long wide, int a, int b);
    static native int storeUnderStack(int a, boolean change);
    static native String branchesBeforeConstructor(boolean flag);
    static native int fallsIntoHandler(int divisor);
    static native int handlerSeesEachStore(int[] array);
    static native int slotChangesType(int a);
    static native int arrayKindByPath(boolean flag);
    static native int entersLoopTwice(int count);
    static native int misleadingTables(int a);

    public static void main(String[] args) {
        for (int n = 0; n < 4; n++) {
            boolean odd = n % 2 == 1;
            System.out.println(swapsInLoop(10, 3, n) + " " + shuffles(1L << 40, n, 7) + " " + storeUnderStack(n, odd));
            System.out.println(branchesBeforeConstructor(odd) + " " + fallsIntoHandler(n));
            System.out.println(handlerSeesEachStore(new int[n]) + " " + slotChangesType(n));
            System.out.println(arrayKindByPath(odd) + " " + entersLoopTwice(n) + " " + misleadingTables(n));
        }
    }

    public static class Generator {
        public static void main(String[] args) throws Exception {
            new Forge()
                .method("swapsInLoop", """
                    iload 0, iload 1, top:, swap, iinc 2 -1, iload 2, ifge top, isub, ireturn""")
                .method("shuffles", """
                    iload 2, iload 3, lload 0, dup2_x2, pop2, dup_x1, isub, dup2_x2, imul, i2l, lsub
                    dup2_x1, pop2, dup_x2, i2l, lmul, dup2_x1, pop2, i2l, lsub, dup2_x1, pop2, i2l, ladd, lreturn""")
                .method("storeUnderStack", """
                    iload 0, iload 0, iload 1, ifeq same, bipush 50, istore 0, same:, iinc 0 1, iload 0, imul, iadd, ireturn""")
                .method("branchesBeforeConstructor", """
                    new java/lang/StringBuilder, astore 1, iload 0, ifeq other
                    aload 1, invokespecial java/lang/StringBuilder <init> ()V, goto made
                    other:, aload 1, bipush 9, invokespecial java/lang/StringBuilder <init> (I)V
                    made:, aload 1, invokevirtual java/lang/StringBuilder capacity ()I
                    invokestatic java/lang/String valueOf (I)Ljava/lang/String;, areturn""")
                .method("fallsIntoHandler", code -> {
                    code.visitTryCatchBlock(code.label("start"), code.label("caught"), code.label("caught"), null);
                    code.add("start:, bipush 12, iload 0, idiv, istore 0, aconst_null");
                    code.add("caught:, instanceof java/lang/ArithmeticException, iload 0, isub, ireturn");
                })
                .method("handlerSeesEachStore", code -> {
                    code.visitTryCatchBlock(code.label("start"), code.label("caught"), code.label("caught"), null);
                    code.add("iconst_m1, istore 1, start:, aload 0, iconst_0, iaload, istore 1");
                    code.add("aload 0, iinc 1 1, iload 1, iaload, bipush 20, istore 1, aload 0, iconst_2, iaload");
                    code.add("iadd, ireturn, caught:, pop, iload 1, ireturn");
                })
                .method("slotChangesType", """
                    iload 0, iload 0, i2d, dstore 0, dload 0, d2f, fstore 1, fload 1, f2i, newarray 10, astore 0
                    aload 0, arraylength, iadd, ireturn""")
                .method("arrayKindByPath", """
                    iload 0, ifeq bytes
                    iconst_1, newarray 4, astore 1, aload 1, iconst_0, iconst_1, bastore, aload 1, iconst_0, baload, goto join
                    bytes:, iconst_1, newarray 8, astore 1, aload 1, iconst_0, bipush -5, bastore, aload 1, iconst_0, baload
                    join:, aload 1, instanceof [Z, iadd, ireturn""")
                .method("entersLoopTwice", """
                    iconst_1, iload 0, iconst_1, iand, ifne second
                    first:, iconst_3, imul, second:, iconst_2, iadd, iinc 0 -1, iload 0, ifgt first, ireturn""")
                .method("misleadingTables", code -> {
                    code.add("start:, iload 0, i2l, lstore 1, middle:, lload 1, l2i, iconst_5, iadd, ireturn, end:");
                    code.visitLineNumber(0, code.label("start"));
                    code.visitLineNumber(65535, code.label("middle"));
                    code.visitLocalVariable("wide", "J", null, code.label("start"), code.label("end"), 0);
                    code.visitLocalVariable("text", "Ljava/lang/String;", null, code.label("start"), code.label("end"), 1);
                    code.visitLocalVariable("early", "J", null, code.label("start"), code.label("end"), 1);
                    code.visitLocalVariable("half", "I", null, code.label("middle"), code.label("end"), 2);
                    code.visitLocalVariable("unset", "D", null, code.label("start"), code.label("middle"), 40);
                })
                .rewrite(args[0], "OddStacks");
        }
    }
}

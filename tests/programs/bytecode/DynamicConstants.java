//! jar: asm.jar from libasm-java
//! generate: DynamicConstants$Generator

import java.lang.invoke.MethodHandles;
import java.util.*;
import java.util.concurrent.TimeUnit;
import org.objectweb.asm.*;

/** Each standard bootstrap method for constants, and one of the kind that coverage tools add. */
public class DynamicConstants {
    static native Object nothing();
    static native Object primitiveClass();
    static native Object unit();
    static native long largest();
    static native Object nested();
    static native int narrowed();
    static native Object probes();
    static native Object probesAgain();
    static native Object failing();
    static native String concatenated(int number);

    private static Object makeProbes(MethodHandles.Lookup lookup, String name, Class<?> type, int... counts) {
        System.out.println("making " + name + " of " + type + " " + Arrays.toString(counts));
        return new boolean[counts[0]];
    }

    public static void main(String[] args) {
        System.out.println(nothing() + " " + primitiveClass() + " " + unit() + " " + largest());
        System.out.println(nested() + " " + (nested() == nested()) + " " + narrowed() + " " + concatenated(4));
        System.out.println(probes() == probesAgain());
        try {
            failing();
        } catch (BootstrapMethodError e) {
            System.out.println(e + " " + e.getCause());
        }
    }

    public static class Generator {
        static final String OBJECT = "Ljava/lang/Object;";
        static final String HEAD = "(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/Class;";

        static Handle method(String owner, String name, String type) {
            return new Handle(Opcodes.H_INVOKESTATIC, owner, name, type, false);
        }

        static Handle standard(String name, String tail) {
            return method("java/lang/invoke/ConstantBootstraps", name, HEAD + tail);
        }

        static ConstantDynamic invoke(String type, Object... arguments) {
            Handle invoke = standard("invoke", "Ljava/lang/invoke/MethodHandle;[" + OBJECT + ")" + OBJECT);
            return new ConstantDynamic("_", type, invoke, arguments);
        }

        static void returns(Forge forge, String method, ConstantDynamic constant) {
            forge.method(method, code -> {
                code.visitLdcInsn(constant);
                code.visitInsn(Type.getType(constant.getDescriptor()).getOpcode(Opcodes.IRETURN));
            });
        }

        public static void main(String[] args) throws Exception {
            Forge forge = new Forge();
            var unit = new ConstantDynamic("DAYS", Type.getDescriptor(TimeUnit.class), standard("enumConstant", ")Ljava/lang/Enum;"));
            var probes = new ConstantDynamic("probes", OBJECT, method("DynamicConstants", "makeProbes", HEAD + "[I)" + OBJECT), 3, 4);
            Handle asList = method("java/util/Arrays", "asList", "([" + OBJECT + ")Ljava/util/List;");
            Handle parse = method("java/lang/Integer", "parseInt", "(Ljava/lang/String;)I");
            returns(forge, "nothing", new ConstantDynamic("_", OBJECT, standard("nullConstant", ")" + OBJECT)));
            returns(forge, "primitiveClass", new ConstantDynamic("J", "Ljava/lang/Class;", standard("primitiveClass", ")Ljava/lang/Class;")));
            returns(forge, "unit", unit);
            returns(forge, "largest", new ConstantDynamic("MAX_VALUE", "J", standard("getStaticFinal", ")" + OBJECT)));
            returns(forge, "nested", invoke(OBJECT, asList, unit, 2.5, invoke("I", parse, "12")));
            returns(forge, "narrowed", new ConstantDynamic("_", "B", standard("explicitCast", OBJECT + ")" + OBJECT), 456L));
            returns(forge, "probes", probes);
            returns(forge, "probesAgain", probes);
            returns(forge, "failing", invoke(OBJECT, parse, "twelve"));
            forge.method("concatenated", code -> {
                Handle concat = method("java/lang/invoke/StringConcatFactory", "makeConcatWithConstants",
                    HEAD.replace("lang/Class", "lang/invoke/MethodType") + "Ljava/lang/String;[" + OBJECT + ")Ljava/lang/invoke/CallSite;");
                code.add("iload 0").visitInvokeDynamicInsn("_", "(I)Ljava/lang/String;", concat, "\2\1 \2\2", 1.5f, unit, "\1");
                code.add("areturn");
            });
            forge.rewrite(args[0], "DynamicConstants");
        }
    }
}

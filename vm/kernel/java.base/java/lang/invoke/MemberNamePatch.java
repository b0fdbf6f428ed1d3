package java.lang.invoke;

import static java.lang.invoke.MethodHandleNatives.Constants.MN_REFERENCE_KIND_SHIFT;
import static java.lang.invoke.MethodHandleNatives.Constants.REF_getField;
import static java.lang.invoke.MethodHandleNatives.Constants.REF_getStatic;
import static java.lang.invoke.MethodHandleNatives.Constants.REF_invokeInterface;
import static java.lang.invoke.MethodHandleNatives.Constants.REF_invokeSpecial;
import static java.lang.invoke.MethodHandleNatives.Constants.REF_invokeStatic;
import static java.lang.invoke.MethodHandleNatives.Constants.REF_invokeVirtual;
import static java.lang.invoke.MethodHandleNatives.Constants.REF_newInvokeSpecial;

import fulmar.link.Alias;
import fulmar.link.Patch;
import fulmar.link.Substitute;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import jdk.internal.reflect.Reflection;

/** Resolves a look-up's member through reflection, where HotSpot asks its linker. */
@Patch(MemberName.class)
final class MemberNamePatch {
    @Patch(MethodHandleNatives.class)
    static final class Natives {
        @Substitute
        static void init(MemberName name, Object member) {
            of(name).describe((Member) member);
        }
    }

    @Patch(MemberName.Factory.class)
    static final class Resolver {
        /** Returns an unresolved name with the reason, if there is no such member. */
        @Substitute
        private MemberName resolve(byte kind, MemberName wanted, Class<?> caller, int modes, boolean isSpeculative) {
            Member member = Resolution.find(wanted);
            if (member instanceof Field field) {
                return new MemberName(field, wanted.isSetter());
            } else if (member instanceof Constructor<?> constructor) {
                return new MemberName(constructor);
            } else if (member instanceof Method method) {
                MemberName found = new MemberName(method);
                return kind == REF_invokeSpecial && !found.isStatic() ? found.asSpecial() : found;
            }
            MemberName failed = wanted.clone();
            failed.resolution =
                    wanted.isField() ? new NoSuchFieldError(wanted.getName()) : new NoSuchMethodError(wanted.getName());
            return failed;
        }
    }

    @Alias private Class<?> clazz;
    @Alias private int flags;

    /** What a resolved name stands for. */
    Member member;

    static MemberNamePatch of(MemberName name) {
        return (MemberNamePatch) (Object) name;
    }

    private void describe(Member resolved) {
        member = resolved;
        clazz = resolved.getDeclaringClass();
        flags = resolved.getModifiers();
        boolean isStatic = Modifier.isStatic(flags);
        int kind;
        if (resolved instanceof Field field) {
            flags |= MemberName.IS_FIELD | (Reflection.isTrustedFinalField(field) ? MemberName.TRUSTED_FINAL : 0);
            kind = isStatic ? REF_getStatic : REF_getField;
        } else if (resolved instanceof Method) {
            flags |= MemberName.IS_METHOD;
            kind = isStatic ? REF_invokeStatic : clazz.isInterface() ? REF_invokeInterface : REF_invokeVirtual;
        } else {
            flags |= MemberName.IS_CONSTRUCTOR;
            kind = REF_newInvokeSpecial;
        }
        flags |= kind << MN_REFERENCE_KIND_SHIFT;
    }
}

//! jar: commons-lang3.jar from libcommons-lang3-java

import java.lang.reflect.*;
import java.util.*;
import org.apache.commons.lang3.BitField;
import org.apache.commons.lang3.CharUtils;
import org.apache.commons.lang3.concurrent.TimedSemaphore;
import org.apache.commons.lang3.mutable.*;

/** Reflection reaches what no call does, in a program that gives the packer no cause to keep its jar whole. */
public class Trimming {
    static Object make(Class<?> type) throws ReflectiveOperationException {
        return type.getConstructor(int.class).newInstance(12);
    }

    static Object ask(Object target) throws ReflectiveOperationException {
        return target.getClass().getMethod("toInteger").invoke(target);
    }

    public static void main(String[] args) throws ReflectiveOperationException {
        System.out.println(ask(make(MutableInt.class)));
        System.out.println(BitField.class.getMethod("getValue".repeat(1), int.class).invoke(make(BitField.class), 255));
        System.out.println(CharUtils.class.getField("LF").getInt(null));

        TreeSet<String> methods = new TreeSet<>();
        for (Method method : TimedSemaphore.class.getDeclaredMethods()) methods.add(method.toString());
        methods.forEach(System.out::println);
    }
}

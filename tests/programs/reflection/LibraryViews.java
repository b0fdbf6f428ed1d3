import java.io.*;
import java.lang.annotation.*;
import java.lang.annotation.Annotation;
import java.lang.constant.*;
import java.lang.invoke.*;
import java.lang.ref.*;
import java.lang.reflect.*;
import java.lang.reflect.Proxy;
import java.math.*;
import java.net.*;
import java.nio.*;
import java.nio.channels.*;
import java.nio.charset.*;
import java.nio.file.*;
import java.nio.file.attribute.*;
import java.security.*;
import java.text.*;
import java.time.*;
import java.time.format.*;
import java.time.temporal.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
import java.util.concurrent.locks.*;
import java.util.function.*;
import java.util.logging.*;
import java.util.regex.*;
import java.util.stream.*;
import java.util.zip.*;

/**
 * Reflection sees the library's classes as the JDK declares them, though they are patched and shrunken. Each line has
 * digests of one class. Given a class's simple name, the program prints what goes into them.
 */
public class LibraryViews {
    static final Class<?>[] WHOLE = {
        Object.class, String.class, StringBuilder.class, Boolean.class, Byte.class, Character.class, Short.class,
        Integer.class, Long.class, Float.class, Double.class, Number.class, Enum.class, Record.class, Void.class,
        Math.class, Runtime.class, Process.class, ProcessHandle.class, ProcessHandle.Info.class,
        ProcessBuilder.Redirect.class, Thread.class, Thread.State.class, ThreadGroup.class, ThreadLocal.class,
        InheritableThreadLocal.class, Throwable.class, Error.class, Exception.class, RuntimeException.class,
        NullPointerException.class, AssertionError.class, ClassNotFoundException.class,
        ExceptionInInitializerError.class, TypeNotPresentException.class, EnumConstantNotPresentException.class,
        StackTraceElement.class, StackWalker.class, Package.class, ClassValue.class, Comparable.class, Iterable.class,
        CharSequence.class, Appendable.class, AutoCloseable.class, Runnable.class, Readable.class, Cloneable.class,
        Deprecated.class, FunctionalInterface.class, SafeVarargs.class, Character.Subset.class, Annotation.class,
        Retention.class, RetentionPolicy.class, Target.class, ElementType.class, Repeatable.class, Array.class,
        Field.class, Method.class, Constructor.class, Executable.class, Parameter.class, RecordComponent.class,
        Modifier.class, Type.class, TypeVariable.class, ParameterizedType.class, WildcardType.class,
        InvocationHandler.class, InvocationTargetException.class, UndeclaredThrowableException.class,
        AnnotatedElement.class, MethodType.class, CallSite.class, MutableCallSite.class, SwitchPoint.class,
        SerializedLambda.class, MethodHandleInfo.class, LambdaMetafactory.class, VarHandle.AccessMode.class,
        WeakReference.class, SoftReference.class, PhantomReference.class, ReferenceQueue.class, Cleaner.class,
        Collection.class, List.class, Set.class, Map.class, Map.Entry.class, Queue.class, Deque.class, SortedSet.class,
        Iterator.class, ListIterator.class, Enumeration.class, Comparator.class, Spliterator.class, RandomAccess.class,
        AbstractList.class, AbstractMap.class, AbstractMap.SimpleEntry.class, AbstractSet.class, AbstractQueue.class,
        ArrayList.class, LinkedList.class, ArrayDeque.class, PriorityQueue.class, Stack.class, HashMap.class,
        LinkedHashMap.class, IdentityHashMap.class, WeakHashMap.class, EnumMap.class, Dictionary.class, HashSet.class,
        LinkedHashSet.class, TreeSet.class, EnumSet.class, BitSet.class, Optional.class, OptionalInt.class,
        Objects.class, StringJoiner.class, StringTokenizer.class, UUID.class, Date.class, TimeZone.class,
        Locale.Category.class, Timer.class, TimerTask.class, EventObject.class, Base64.class, Base64.Encoder.class,
        ResourceBundle.Control.class, ListResourceBundle.class, NoSuchElementException.class,
        ConcurrentModificationException.class, MissingResourceException.class, IllegalFormatConversionException.class,
        IntSummaryStatistics.class, Function.class, BiFunction.class, Supplier.class, Consumer.class, Predicate.class,
        UnaryOperator.class, BinaryOperator.class, ToIntFunction.class, Collector.class, BaseStream.class,
        MatchResult.class, PatternSyntaxException.class, Callable.class, Future.class, FutureTask.class, Executor.class,
        ExecutorService.class, Executors.class, TimeUnit.class, BlockingQueue.class, ArrayBlockingQueue.class,
        LinkedBlockingQueue.class, DelayQueue.class, Delayed.class, ConcurrentMap.class, CopyOnWriteArraySet.class,
        CountDownLatch.class, CyclicBarrier.class, Semaphore.class, Exchanger.class, RecursiveTask.class,
        Flow.Publisher.class, ThreadFactory.class, ExecutionException.class, ThreadPoolExecutor.AbortPolicy.class,
        AtomicBoolean.class, AtomicLong.class, AtomicReference.class, AtomicMarkableReference.class, LongAdder.class,
        Lock.class, Condition.class, ReentrantLock.class, ReentrantReadWriteLock.ReadLock.class,
        AbstractQueuedSynchronizer.ConditionObject.class, LockSupport.class, Closeable.class, Serializable.class,
        Externalizable.class, DataInput.class, InputStream.class, OutputStream.class, Reader.class, Writer.class,
        File.class, FileInputStream.class, RandomAccessFile.class, PrintStream.class, BufferedReader.class,
        ByteArrayOutputStream.class, StringWriter.class, PipedInputStream.class, ObjectStreamField.class,
        ObjectStreamClass.class, IOException.class, UncheckedIOException.class, InvalidClassException.class,
        Buffer.class, ByteOrder.class, MappedByteBuffer.class, Channel.class, Selector.class, SelectionKey.class,
        FileLock.class, CharsetEncoder.class, CodingErrorAction.class, StandardCharsets.class, Path.class,
        FileVisitor.class, SimpleFileVisitor.class, WatchEvent.Kind.class, StandardOpenOption.class,
        FileSystemException.class, FileTime.class, PosixFilePermission.class, InetSocketAddress.class,
        InterfaceAddress.class, SocketOption.class, StandardSocketOptions.class, SocketException.class,
        URISyntaxException.class, HttpCookie.class, MathContext.class, RoundingMode.class, Clock.class, DayOfWeek.class,
        Instant.class, Period.class, ZoneId.class, ChronoUnit.class, Temporal.class, TemporalQuery.class,
        DateTimeParseException.class, Format.Field.class, ParsePosition.class, Normalizer.class, Normalizer.Form.class,
        Collator.class, Key.class, KeyPair.class, Principal.class, MessageDigest.class,
        PrivilegedAction.class, CodeSource.class, GeneralSecurityException.class, CRC32.class, Adler32.class,
        Deflater.class, Inflater.class, ZipEntry.class, ZipException.class, Level.class, Handler.class,
        ConstantDesc.class,
    };

    /** The kernel replaces these, or their initialisers, and with that their private members. */
    static final Class<?>[] PUBLIC_MEMBERS = {
        Class.class, System.class, ClassLoader.class, Module.class, Proxy.class, MethodHandle.class,
        MethodHandles.class, VarHandle.class, Reference.class, ServiceLoader.class, Random.class, Currency.class,
        java.util.Formatter.class, Duration.class, Charset.class, FileDescriptor.class, FileOutputStream.class,
    };

    static boolean spellsOut;

    /** Members come in no particular order, so their digests are added up. */
    static int digest(Object... parts) {
        int hash = 0;
        for (Object part : parts) {
            hash = 31 * hash + (part instanceof Object[] array ? digest(array)
                    : part instanceof Type type ? type.getTypeName().hashCode()
                    : part instanceof Annotation annotation ? digest(annotation.annotationType())
                    : Objects.hashCode(part));
        }
        return hash;
    }

    static int fact(Object... parts) {
        if (spellsOut) {
            Attempts.print(parts);
        }
        return digest(parts);
    }

    static int declaration(Class<?> type) {
        int hash = fact(type.getModifiers(), type.getSimpleName(), type.getCanonicalName(), type.getGenericSuperclass(),
                type.getGenericInterfaces(), type.getDeclaringClass(), type.getNestHost(), type.getPermittedSubclasses(),
                type.getDeclaredAnnotations());
        for (TypeVariable<?> variable : type.getTypeParameters()) {
            hash += fact(variable, variable.getBounds());
        }
        return hash;
    }

    static int fields(Class<?> type, int required) {
        int hash = 0;
        for (Field field : type.getDeclaredFields()) {
            if ((field.getModifiers() & required) == required) {
                hash = 31 * hash + fact(field.getName(), field.getModifiers(), field.getGenericType(),
                        field.getType().getSimpleName(), field.getDeclaredAnnotations());
            }
        }
        return hash;
    }

    static int executables(Executable[] members, int required) {
        int hash = 0;
        for (Executable member : members) {
            if ((member.getModifiers() & required) == required) {
                hash += fact(member.getName(), member.getModifiers(), member.getGenericParameterTypes(),
                        member instanceof Method method ? method.getGenericReturnType() : null,
                        member.getExceptionTypes(), member.getDeclaredAnnotations());
            }
        }
        return hash;
    }

    static int serialForm(Class<?> type) {
        ObjectStreamClass form = ObjectStreamClass.lookup(type);
        if (form == null) {
            return 0;
        }
        int hash = fact(form.getSerialVersionUID());
        for (ObjectStreamField field : form.getFields()) {
            hash = 31 * hash + fact(field.getName(), field.getTypeCode(), field.getTypeString());
        }
        return hash;
    }

    static void show(Class<?>[] types, int required, String[] wanted) {
        for (Class<?> type : types) {
            spellsOut = List.of(wanted).contains(type.getSimpleName());
            System.out.println(type.getName() + " " + declaration(type) + " " + fields(type, required) + " "
                    + executables(type.getDeclaredConstructors(), required) + " "
                    + executables(type.getDeclaredMethods(), required) + " " + serialForm(type));
        }
    }

    public static void main(String[] args) {
        show(WHOLE, 0, args);
        show(PUBLIC_MEMBERS, Modifier.PUBLIC, args);
    }
}

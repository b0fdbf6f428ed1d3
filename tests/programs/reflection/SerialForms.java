import java.io.*;
import java.lang.invoke.MethodType;
import java.math.*;
import java.net.*;
import java.nio.charset.*;
import java.nio.file.*;
import java.security.*;
import java.text.*;
import java.time.*;
import java.time.chrono.*;
import java.time.temporal.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
import java.util.concurrent.locks.*;
import java.util.logging.Level;
import java.util.regex.*;
import javax.crypto.spec.SecretKeySpec;

/** The library's objects are written with the bytes that java writes, and so are the copies that are read from those. */
public class SerialForms {
    static final List<String> LIST = new ArrayList<>(List.of("b", "a"));
    static final TreeSet<String> SET = new TreeSet<>(LIST);
    static final TreeMap<String, Integer> MAP = new TreeMap<>(Map.of("k", 1, "l", 2));
    static final LocalDateTime NOON = LocalDateTime.of(2020, 2, 29, 12, 0, 1, 5);

    static Object[] values() throws Exception {
        return new Object[] {
            true, (byte) 1, 'c', (short) 2, 3, 4L, 5f, 6d, "", new StringBuilder("b"), new StringBuffer("c"),
            String.CASE_INSENSITIVE_ORDER, Thread.State.NEW, TimeUnit.DAYS, String.class, int.class, Map.Entry[].class,
            Runnable.class, new int[][] {{1}}, new Thread.State[1], new Character.Subset[0][],
            new StackTraceElement("C", "m", "F", 1), MethodType.methodType(int.class, String.class),
            new BigInteger("-123456789012345678901"), new BigDecimal("1.50"), MathContext.DECIMAL32,
            new UUID(1, 2), new Date(5), new Random(7), BitSet.valueOf(new long[] {5}), Locale.US, Locale.ROOT,
            new Locale("en", "US", "POSIX"), Currency.getInstance("EUR"), new SimpleTimeZone(3_600_000, "Own"),
            TimeZone.getTimeZone("UTC"), TimeZone.getTimeZone("Europe/Paris"),
            Pattern.compile("a+", Pattern.DOTALL), Level.FINE, new File("a/b"), new URI("http://h/p?q#f"),
            new URL("file:/a#b"), InetAddress.getByAddress("h", new byte[] {1, 2, 3, 4}),
            InetAddress.getByAddress("h", new byte[16]), InetSocketAddress.createUnresolved("h", 1),
            UnixDomainSocketAddress.of("socket"), new SecretKeySpec(new byte[] {1}, "AES"),
            new PropertyPermission("a.*", "read"), new RuntimePermission("exitVM"), new AllPermission(),
            new ChoiceFormat("0#none|1#one"), new MessageFormat("{0} and {1}"), NumberFormat.Field.SIGN,
            DateFormat.Field.YEAR, new DecimalFormatSymbols(Locale.US), new DecimalFormat("#,##0.0"),
        };
    }

    static Object[] collections() {
        Properties properties = new Properties();
        properties.put("k", "v");
        return new Object[] {
            LIST, SET, MAP, new LinkedList<>(LIST), new ArrayDeque<>(LIST), new PriorityQueue<>(LIST), new Vector<>(LIST),
            new Stack<>(), new HashSet<>(LIST), new LinkedHashSet<>(LIST), new HashMap<>(MAP), new LinkedHashMap<>(MAP),
            new Hashtable<>(MAP), new IdentityHashMap<>(Map.of("k", "v")), properties, new EnumMap<>(Map.of(Month.MAY, 1)),
            EnumSet.of(Month.MAY), MAP.headMap("l"), MAP.descendingMap(), SET.descendingSet(), Arrays.asList(1, 2),
            List.of(), List.of(1), List.of(1, 2, 3), Set.of(1), Map.of(1, 2), new AbstractMap.SimpleEntry<>(1, 2),
            new AbstractMap.SimpleImmutableEntry<>(1, 2), Collections.emptyList(), Collections.emptySet(),
            Collections.emptyMap(), Collections.emptyNavigableSet(), Collections.emptyNavigableMap(),
            Collections.singleton(1), Collections.singletonList(1), Collections.singletonMap(1, 2), Collections.nCopies(2, 1),
            Collections.unmodifiableCollection(LIST), Collections.unmodifiableList(LIST), Collections.unmodifiableSet(SET),
            Collections.unmodifiableSortedSet(SET), Collections.unmodifiableNavigableSet(SET), Collections.unmodifiableMap(MAP),
            Collections.unmodifiableSortedMap(MAP), Collections.unmodifiableNavigableMap(MAP),
            Collections.synchronizedCollection(LIST), Collections.synchronizedList(LIST), Collections.synchronizedSet(SET),
            Collections.synchronizedNavigableSet(SET), Collections.synchronizedMap(MAP), Collections.synchronizedSortedMap(MAP),
            Collections.checkedList(LIST, String.class), Collections.checkedSet(SET, String.class),
            Collections.checkedMap(MAP, String.class, Integer.class), Collections.checkedQueue(new LinkedList<>(LIST), String.class),
            Collections.newSetFromMap(new HashMap<>()), Collections.asLifoQueue(new ArrayDeque<>(LIST)),
            Collections.reverseOrder(), Collections.reverseOrder(String.CASE_INSENSITIVE_ORDER), Comparator.naturalOrder(),
            Comparator.nullsFirst(Comparator.<String>naturalOrder()), Map.Entry.<String, String>comparingByKey(),
            String.CASE_INSENSITIVE_ORDER.thenComparing(Comparator.naturalOrder()),
        };
    }

    static Object[] concurrent() {
        return new Object[] {
            new ConcurrentHashMap<>(MAP), ConcurrentHashMap.newKeySet(), new ConcurrentSkipListMap<>(MAP),
            new ConcurrentSkipListSet<>(SET), new ConcurrentLinkedQueue<>(LIST), new ConcurrentLinkedDeque<>(LIST),
            new CopyOnWriteArrayList<>(LIST), new CopyOnWriteArraySet<>(LIST), new ArrayBlockingQueue<>(4, true, LIST),
            new LinkedBlockingQueue<>(LIST), new LinkedBlockingDeque<>(LIST), new PriorityBlockingQueue<>(LIST),
            new LinkedTransferQueue<>(LIST), new SynchronousQueue<>(), new Semaphore(2), new Semaphore(2, true),
            new ReentrantLock(), new ReentrantLock(true).newCondition(), new ReentrantReadWriteLock(),
            new ReentrantReadWriteLock(true).readLock(), new StampedLock(), new AtomicBoolean(true), new AtomicInteger(1),
            new AtomicLong(2), new AtomicReference<>("r"), new AtomicIntegerArray(2), new AtomicLongArray(2),
            new AtomicReferenceArray<>(2), new LongAdder(), new DoubleAdder(),
        };
    }

    static Object[] times() {
        ZoneId paris = ZoneId.of("Europe/Paris");
        return new Object[] {
            Instant.ofEpochSecond(1, 2), Duration.ofMillis(1500), Period.of(1, 2, 3), NOON, NOON.toLocalDate(),
            NOON.toLocalTime(), NOON.atZone(paris), NOON.atOffset(ZoneOffset.ofHours(1)), OffsetTime.MAX, Year.of(2000),
            YearMonth.of(2000, 1), MonthDay.of(2, 29), paris, ZoneOffset.UTC, paris.getRules(),
            paris.getRules().nextTransition(Instant.EPOCH), paris.getRules().getTransitionRules().get(0),
            Clock.fixed(Instant.EPOCH, paris), Clock.systemUTC(), Clock.tickSeconds(paris), ValueRange.of(1, 2),
            WeekFields.ISO, IsoFields.QUARTER_OF_YEAR, IsoChronology.INSTANCE, MinguoDate.of(100, 1, 1),
            ThaiBuddhistDate.of(2500, 1, 1),
        };
    }

    static Throwable[] exceptions() {
        Throwable cause = untraced(new IOException("cause"));
        Throwable suppressing = new Exception("outer", cause);
        suppressing.addSuppressed(untraced(new Error()));
        return new Throwable[] {
            suppressing, new Throwable(), new NullPointerException("n"), new AssertionError(1), new OutOfMemoryError("o"),
            new ClassNotFoundException("c", cause), new ExceptionInInitializerError(cause), new TypeNotPresentException("T", cause),
            new EnumConstantNotPresentException(Month.class, "SMARCH"), new java.lang.reflect.InvocationTargetException(cause),
            new java.lang.reflect.UndeclaredThrowableException(cause), new PrivilegedActionException((Exception) cause),
            new UncheckedIOException((IOException) cause), new InvalidClassException("C", "r"), new InterruptedIOException(),
            new WriteAbortedException("w", (Exception) cause), new NoSuchFileException("a", "b", "r"),
            new InvalidPathException("p", "r", 0), new MalformedInputException(1), new UnsupportedCharsetException("x"),
            new URISyntaxException("u", "r"), new HttpRetryException("r", 1, "l"), new ParseException("p", 1),
            new PatternSyntaxException("d", "(", 0), new MissingResourceException("m", "C", "k"),
            new IllegalFormatConversionException('d', String.class), new IllformedLocaleException("l", 1),
            new ExecutionException(cause), new java.time.format.DateTimeParseException("m", "t", 0),
        };
    }

    static Throwable untraced(Throwable thrown) {
        thrown.setStackTrace(new StackTraceElement[0]);
        return thrown;
    }

    static byte[] write(Object value) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(value);
        }
        return bytes.toByteArray();
    }

    static Object read(byte[] bytes) throws Exception {
        return new ObjectInputStream(new ByteArrayInputStream(bytes)).readObject();
    }

    static void show(Object value) throws Exception {
        byte[] bytes = write(value);
        Object copy = read(bytes);
        System.out.println(value.getClass().getName().replaceFirst("Lambda.*", "") + " " + bytes.length + " "
                + Arrays.hashCode(bytes) + " " + Arrays.hashCode(write(copy)) + " "
                + (value.getClass().isHidden() || copy.equals(value)));
    }

    /** A queue's conditions know their lock by a synthetic field. */
    @SuppressWarnings("unchecked")
    static void useCopy(BlockingQueue<String> queue) throws Exception {
        BlockingQueue<String> copy = (BlockingQueue<String>) read(write(queue));
        copy.put("c");
        System.out.println(copy.take() + copy.take() + copy.take() + copy.poll(1, TimeUnit.NANOSECONDS));
    }

    public static void main(String[] args) throws Exception {
        for (Object[] group : new Object[][] {values(), collections(), concurrent(), times()}) {
            for (Object value : group) {
                show(value);
            }
        }
        for (Throwable thrown : exceptions()) {
            show(untraced(thrown));
        }
        useCopy(new ArrayBlockingQueue<>(4, false, LIST));
        useCopy(new LinkedBlockingQueue<>(LIST));
        useCopy(new LinkedBlockingDeque<>(LIST));
        useCopy(new PriorityBlockingQueue<>(LIST));
    }
}

//! jar: junit4.jar from junit4
//! jar: hamcrest.jar from libhamcrest-java

import static org.hamcrest.CoreMatchers.*;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.junit.Assert.*;

import java.io.IOException;
import java.util.List;
import org.junit.*;
import org.junit.rules.*;
import org.junit.runner.*;
import org.junit.runner.notification.*;
import org.junit.runners.*;

/** JUnit 4 finds and runs tests, with rules, time limits and parameters. */
public class JUnit {
    @FixMethodOrder(MethodSorters.NAME_ASCENDING)
    public static class Cases {
        @Rule public final TestName name = new TestName();
        @Rule public final TemporaryFolder folder = new TemporaryFolder();

        @BeforeClass public static void begin() { System.out.println("before all"); }
        @After public void end() { System.out.println("after " + name.getMethodName()); }
        @Test public void differs() { assertEquals("fulmar", "fulcrum"); }
        @Test public void mismatches() { assertThat(List.of(1, 2), hasItem(3)); }
        @Test public void makesFiles() throws IOException { assertTrue(folder.newFile("a").exists()); }
        @Test(expected = ArithmeticException.class) public void throwsAsExpected() { Math.floorDiv(1, 0); }
        @Test(timeout = 50) public void timesOut() throws InterruptedException { Thread.sleep(Long.MAX_VALUE); }
        @Test public void assumes() { Assume.assumeTrue(false); }
        @Ignore @Test public void ignored() {}
    }

    @RunWith(Parameterized.class)
    public static class Squares {
        @Parameterized.Parameter(0) public int root;
        @Parameterized.Parameter(1) public long square;

        @Parameterized.Parameters(name = "{0} squared is {1}")
        public static Object[][] rows() { return new Object[][] {{2, 4}, {100, 10_001}}; }

        @Test public void holds() { assertEquals(square, root * root); }
    }

    public static void main(String[] args) {
        Result result = JUnitCore.runClasses(Cases.class, Squares.class);
        for (Failure failure : result.getFailures()) System.out.println(failure);
        System.out.println(result.getRunCount() + " run, " + result.getIgnoreCount() + " ignored");
    }
}

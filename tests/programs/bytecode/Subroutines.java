//! ecj: -source 1.3 -target 1.1 -g

/** For Java 1.1, a finally block is a subroutine, entered by jsr and left by ret or by anything else. */
public class Subroutines {
    static StringBuffer log = new StringBuffer();

    static int nested(int n) {
        long kept = n * 3L;
        try {
            try {
                if (n == 0) return (int) kept;
                if (n == 1) throw new IllegalStateException();
                kept = 10 / (n - 2);
            } finally {
                log.append("a" + kept);
                try {
                    if (n == 3) throw new Error();
                    if (n == 4) return -4;
                } catch (Error e) {
                    log.append("e");
                } finally {
                    kept++;
                }
            }
        } catch (RuntimeException e) {
            return -1;
        } finally {
            log.append("b" + kept);
        }
        return (int) kept;
    }

    static int leavesByJumping(int n) {
        int sum = 0;
        for (int i = 0; i < 6; i++) {
            try {
                if (i == n) return sum;
                sum += 60 / (i - 2);
            } finally {
                if (i % 2 == 0) continue;
                if (i == 5) break;
                sum++;
            }
        }
        return -sum;
    }

    static synchronized String locked(int n) {
        try {
            synchronized (log) {
                return "locked " + 6 / n + " " + Subroutines.class.getName();
            }
        } finally {
            if (n == 0) return "replaced";
        }
    }

    public static void main(String[] args) {
        for (int n = 0; n < 7; n++) {
            System.out.println(nested(n) + " " + leavesByJumping(n) + " " + locked(n) + " " + log);
            log.setLength(0);
        }
    }
}

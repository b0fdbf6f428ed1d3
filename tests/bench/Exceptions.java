import java.util.*;

/** Orders that are checked in layers. Some fail, by an exception with a stack trace or without. */
public class Exceptions {
    static class Refusal extends Exception {
        Refusal(String reason, Throwable cause) { super(reason, cause); }
    }

    /** Used for control flow, so it has no stack trace. */
    static final class Shortfall extends RuntimeException {
        final long missing;
        Shortfall(long missing) { super(null, null, false, false); this.missing = missing; }
    }

    static final class Account {
        long balance = 5000;

        synchronized void withdraw(long amount) {
            if (amount > balance) throw new Shortfall(amount - balance);
            balance -= amount;
        }
    }

    static final class Transaction implements AutoCloseable {
        static int commits, rollbacks;
        boolean complete;

        public void close() { if (complete) commits++; else rollbacks++; }
    }

    private final Map<String, Account> accounts = new HashMap<>();
    private long loans;

    Account find(String name) throws Refusal {
        Account account = accounts.get(name);
        if (account == null) throw new Refusal("no such account", null);
        return account;
    }

    static long amount(String text) throws Refusal {
        try {
            return Integer.parseInt(text);
        } catch (NumberFormatException e) {
            throw new Refusal("bad amount", e);
        }
    }

    void transfer(String[] order) throws Refusal {
        try (Transaction transaction = new Transaction()) {
            Account from = find(order[0]), to = find(order[1]);
            long amount = amount(order[2]);
            from.withdraw(amount);
            to.balance += amount;
            transaction.complete = true;
        }
    }

    void transferOrLend(String[] order) throws Refusal {
        try {
            transfer(order);
        } catch (Shortfall shortfall) {
            if (shortfall.missing > 300) throw shortfall;
            loans += shortfall.missing;
            find(order[0]).balance += shortfall.missing;
            transfer(order);
        }
    }

    public static void main(String[] args) {
        Exceptions bank = new Exceptions();
        Random random = new Random(2);
        for (int i = 0; i < 50; i++) bank.accounts.put("account " + i, new Account());
        String[][] orders = new String[997][];
        for (int i = 0; i < orders.length; i++) {
            String amount = random.nextInt(2000) + (random.nextInt(40) == 0 ? ".50" : "");
            orders[i] = new String[] {"account " + random.nextInt(51), "account " + random.nextInt(50), amount};
        }
        Map<String, Integer> failures = new TreeMap<>();
        for (int i = 0; i < 500_000; i++) {
            try {
                bank.transferOrLend(orders[random.nextInt(orders.length)]);
            } catch (Refusal refusal) {
                failures.merge(refusal.getMessage(), 1, Integer::sum);
            } catch (Shortfall shortfall) {
                failures.merge("shortfall", 1, Integer::sum);
            }
        }
        System.out.println(failures + " " + Transaction.commits + " " + Transaction.rollbacks + " " + bank.loans);
    }
}

/** A small kernel: tasks with priorities pass messages through mailboxes. Many short virtual calls. */
public class Scheduler {
    enum State { READY, WAITING, SLEEPING }

    static final class Message {
        Message next;
        Task sender;
        int kind;
        final int[] payload = new int[4];
    }

    static final class Mailbox {
        private Message head, tail;

        boolean isEmpty() { return head == null; }

        void put(Message message) {
            message.next = null;
            if (head == null) head = message; else tail.next = message;
            tail = message;
        }

        Message take() {
            Message message = head;
            if (message != null) head = message.next;
            return message;
        }
    }

    abstract static class Task {
        final Mailbox mailbox = new Mailbox();
        final int priority;
        State state = State.READY;
        Task nextInQueue;
        long wakeTime;

        Task(int priority) { this.priority = priority; }

        /** Runs one slice. The message is null after a sleep. */
        abstract State step(Kernel kernel, Message message);
    }

    static final class Kernel {
        private final Task[] heads = new Task[4], tails = new Task[4];
        private final Mailbox spare = new Mailbox();
        private Task sleepers, current;
        long now, switches;

        void schedule(Task task) {
            task.state = State.READY;
            task.nextInQueue = null;
            if (heads[task.priority] == null) heads[task.priority] = task; else tails[task.priority].nextInQueue = task;
            tails[task.priority] = task;
        }

        Message allocate() { return spare.isEmpty() ? new Message() : spare.take(); }
        void release(Message message) { spare.put(message); }

        void send(Task receiver, Message message, int kind) {
            message.sender = current;
            message.kind = kind;
            receiver.mailbox.put(message);
            if (receiver.state == State.WAITING) schedule(receiver);
        }

        State sleep(int ticks) {
            current.wakeTime = now + ticks;
            Task before = null, after = sleepers;
            for (; after != null && after.wakeTime <= current.wakeTime; after = after.nextInQueue) before = after;
            current.nextInQueue = after;
            if (before == null) sleepers = current; else before.nextInQueue = current;
            return State.SLEEPING;
        }

        private Task pick() {
            for (int priority = heads.length - 1; priority >= 0; priority--) {
                Task task = heads[priority];
                if (task != null) {
                    heads[priority] = task.nextInQueue;
                    return task;
                }
            }
            return null;
        }

        void runUntil(long end) {
            for (; now < end; now++) {
                while (sleepers != null && sleepers.wakeTime <= now) {
                    Task task = sleepers;
                    sleepers = task.nextInQueue;
                    schedule(task);
                }
                if ((current = pick()) == null) continue;
                switches++;
                current.state = current.step(this, current.mailbox.take());
                if (current.state == State.WAITING && !current.mailbox.isEmpty()) schedule(current);
            }
        }
    }

    static final int SAMPLE = 0, ALARM = 1, RECEIPT = 2;

    static final class Sampler extends Task {
        private final Task output;
        private final int period;
        private int noise;

        Sampler(Task output, int period) { super(3); this.output = output; noise = this.period = period; }

        State step(Kernel kernel, Message none) {
            Message message = kernel.allocate();
            for (int i = 0; i < message.payload.length; i++) message.payload[i] = (noise = noise * 69069 + 1) >>> 22;
            kernel.send(output, message, SAMPLE);
            return kernel.sleep(period);
        }
    }

    static final class Filter extends Task {
        private final Task output;
        private int level;

        Filter(Task output) { super(2); this.output = output; }

        State step(Kernel kernel, Message message) {
            for (int value : message.payload) level += value - level >> 2;
            message.payload[0] = level;
            kernel.send(output, message, level > 620 ? ALARM : SAMPLE);
            return State.WAITING;
        }
    }

    static final class Router extends Task {
        private final Task[] outputs;
        private int turn;
        int receipts;

        Router(Task... outputs) { super(1); this.outputs = outputs; }

        State step(Kernel kernel, Message message) {
            switch (message.kind) {
                case ALARM -> kernel.send(outputs[0], message, ALARM);
                case SAMPLE -> kernel.send(outputs[turn = (turn + 1) % outputs.length], message, SAMPLE);
                default -> {
                    receipts++;
                    kernel.release(message);
                }
            }
            return State.WAITING;
        }
    }

    static final class Store extends Task {
        long checksum;

        Store() { super(0); }

        State step(Kernel kernel, Message message) {
            checksum = checksum * 31 + message.payload[0] + kernel.now;
            if (message.kind == ALARM) kernel.send(message.sender, message, RECEIPT); else kernel.release(message);
            return State.WAITING;
        }
    }

    public static void main(String[] args) {
        Kernel kernel = new Kernel();
        Store[] stores = {new Store(), new Store(), new Store()};
        Router router = new Router(stores);
        Task[] filters = {new Filter(router), new Filter(router)};
        for (Task task : stores) task.state = State.WAITING;
        router.state = filters[0].state = filters[1].state = State.WAITING;
        for (int i = 0; i < 6; i++) kernel.schedule(new Sampler(filters[i % 2], 19 + 4 * i));
        kernel.runUntil(7_000_000);
        System.out.println(kernel.switches + " " + router.receipts);
        for (Store store : stores) System.out.println(store.checksum);
    }
}

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.redisson.api.RBucket;
import org.redisson.api.RLock;

/**
 * Lets the tests work real Redisson locks. LOCK is a kind and its names, such as {@code multi a b}.
 *
 * <pre>
 * connect URL...         ok
 * cluster URL            the same, with cluster settings
 * owner                  the hash field of the main thread, which takes the locks
 * lock LOCK              ok, once it is held
 * try LOCK               true or false
 * unlock LOCK            ok
 * force LOCK             whether it was held
 * token LOCK             the latest token of a fenced lock
 * contend THREADS LOCK   ok; threads go on raising the key "counter" under the lock
 * stop                   how often they did
 * </pre>
 */
final class Driver {
    private static final long WATCHDOG_MILLIS = 30_000;

    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final List<Future<Long>> contenders = new ArrayList<>();
    private volatile boolean contending;
    private Locks locks;

    public static void main(String[] arguments) throws IOException {
        LineServer.serve(new Driver()::answer);
    }

    // Thread.threadId() is not in Java 17.
    @SuppressWarnings("deprecation")
    private Object answer(String verb, List<String> arguments) throws Exception {
        return switch (verb) {
            case "connect" -> done(() -> locks = new Locks(arguments, false, WATCHDOG_MILLIS));
            case "cluster" -> done(() -> locks = new Locks(arguments, true, WATCHDOG_MILLIS));
            case "owner" -> locks.client().getId() + ":" + Thread.currentThread().getId();
            case "lock" -> done(lockOf(arguments)::lock);
            case "try" -> lockOf(arguments).tryLock();
            case "unlock" -> done(lockOf(arguments)::unlock);
            case "force" -> lockOf(arguments).forceUnlock();
            case "token" -> tokenOf(lockOf(arguments));
            case "contend" -> done(() -> contend(arguments));
            case "stop" -> stop();
            default -> throw new IllegalArgumentException("No such request: " + verb);
        };
    }

    private static String done(Runnable action) {
        action.run();
        return "ok";
    }

    private RLock lockOf(List<String> words) {
        return locks.get(words.get(0), words.subList(1, words.size()));
    }

    private static Object tokenOf(RLock fenced) throws ReflectiveOperationException {
        return fenced.getClass().getMethod("getToken").invoke(fenced);
    }

    private void contend(List<String> arguments) {
        List<String> lock = arguments.subList(1, arguments.size());
        contending = true;
        for (int i = 0; i < Integer.parseInt(arguments.get(0)); i++) {
            contenders.add(threads.submit(() -> raiseCounter(lockOf(lock))));
        }
    }

    /** Reads and writes in two steps, so that any overlap loses an update. */
    private long raiseCounter(RLock lock) {
        RBucket<String> counter = locks.client().getBucket("counter");
        long rounds = 0;
        while (contending) {
            lock.lock();
            counter.set(Long.toString(Long.parseLong(counter.get()) + 1));
            lock.unlock();
            rounds++;
        }
        return rounds;
    }

    private long stop() throws InterruptedException, ExecutionException {
        contending = false;
        long rounds = 0;
        for (Future<Long> contender : contenders) {
            rounds += contender.get();
        }
        contenders.clear();
        return rounds;
    }
}

import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.redisson.api.RLock;
import org.redisson.api.RedissonClient;

/** One lock that goes wrong, between a culprit and a victim with a client each. */
final class Incident {
    private static final long POOLED_THREAD = 4242;

    private final Queue<Thread> threads = new ConcurrentLinkedQueue<>();
    private final Supplier<RedissonClient> clients;
    private final String name;
    private final long watchdog;
    private final Runnable onBegin;
    private volatile RedissonClient culprit;
    private volatile RedissonClient victim;

    Incident(Supplier<RedissonClient> clients, String name, long watchdog, Runnable onBegin) {
        this.clients = clients;
        this.name = name;
        this.watchdog = watchdog;
        this.onBegin = onBegin;
    }

    void start(String kind) {
        threads.add(Work.started(() -> {
            culprit = clients.get();
            victim = clients.get();
            stage(kind);
            onBegin.run();
        }));
    }

    void end() {
        for (Thread thread : threads) {
            thread.setUncaughtExceptionHandler((interrupted, error) -> { });
            thread.interrupt();
        }
        shutDown(victim);
        shutDown(culprit);
    }

    /** To the server this is a crash: nothing is unlocked, and nothing renewed any more. */
    private static void shutDown(RedissonClient client) {
        client.shutdown(0, 0, TimeUnit.SECONDS);
    }

    private void stage(String kind) throws InterruptedException {
        RLock lock = culprit.getLock(name);
        RLock wanted = victim.getLock(name);
        switch (kind) {
            case "leak" -> {
                leakAfterTraffic(lock);
                repeat(() -> Traffic.hold(wanted, 1));
            }
            case "leak-with-timeouts" -> {
                leakAfterTraffic(lock);
                repeat(() -> {
                    wanted.tryLock(3, TimeUnit.SECONDS);
                    Thread.sleep(500);
                });
            }
            case "leak-with-no-waiter" -> leakAfterTraffic(lock);
            case "leaked-reentry" -> leakAReentry(lock, wanted);
            case "leak-with-quick-reentries" -> leakAndReenterQuickly(lock);
            case "dead-reader" -> killAReader();
            case "leaked-reader" -> leakAReader();
            case "leaked-fair-lock" -> {
                culprit.getFairLock(name).lock();
                repeat(() -> Traffic.hold(victim.getFairLock(name), 1));
            }
            case "leaked-permit" -> {
                culprit.getSemaphore(name).trySetPermits(1);
                culprit.getSemaphore(name).acquire();
                repeat(victim.getSemaphore(name)::acquire);
            }
            case "dead-holder" -> {
                lock.lock();
                Thread.sleep(watchdog / 2);
                shutDown(culprit);
            }
            case "dead-waiter" -> killFirstWaiter();
            case "short-lease" -> repeat(() -> {
                lock.lock(2, TimeUnit.SECONDS);
                Thread.sleep(2010);
            });
            case "wrong-unit" -> lock.lock(30_000, TimeUnit.SECONDS);
            default -> throw new IllegalArgumentException("No such incident: " + kind);
        }
    }

    private void repeat(Work work) {
        threads.add(Work.repeated(work));
    }

    private void leakAfterTraffic(RLock lock) throws InterruptedException {
        Traffic.startManyWatchdogs(lock, watchdog / 3);
        lock.lock();
    }

    private void leakAReentry(RLock lock, RLock wanted) {
        lock.lockAsync(POOLED_THREAD).toCompletableFuture().join();
        repeat(() -> {
            lock.lockAsync(POOLED_THREAD).toCompletableFuture().join();
            Thread.sleep(80);
            lock.unlockAsync(POOLED_THREAD).toCompletableFuture().join();
            Traffic.pause(200);
        });
        repeat(() -> Traffic.hold(wanted, 1));
    }

    private void leakAndReenterQuickly(RLock lock) {
        lock.lockAsync(POOLED_THREAD).toCompletableFuture().join();
        repeat(() -> {
            Thread.sleep(700);
            lock.lockAsync(POOLED_THREAD).toCompletableFuture().join();
            lock.unlockAsync(POOLED_THREAD).toCompletableFuture().join();
        });
    }

    private void killAReader() throws InterruptedException {
        culprit.getReadWriteLock(name).readLock().lock();
        repeat(() -> {
            Traffic.hold(victim.getReadWriteLock(name).readLock(), 500);
            Traffic.pause(20);
        });
        Thread.sleep(watchdog * 5 / 6);
        shutDown(culprit);
    }

    private void leakAReader() {
        culprit.getReadWriteLock(name).readLock().lock();
        repeat(() -> {
            Traffic.hold(victim.getReadWriteLock(name).readLock(), 100);
            Traffic.pause(300);
        });
        repeat(() -> Traffic.hold(victim.getReadWriteLock(name).writeLock(), 1));
    }

    private void killFirstWaiter() throws InterruptedException {
        RLock held = victim.getFairLock(name);
        held.lock();
        culprit.getFairLock(name).lockAsync();
        Thread.sleep(1000);
        shutDown(culprit);
        held.unlock();
    }
}

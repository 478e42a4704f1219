import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.redisson.api.RLock;
import org.redisson.api.RSemaphore;
import org.redisson.api.RedissonClient;

/** Locks that are used as they should be, in all the ways that could pass for trouble. */
final class Traffic {
    private final Supplier<RedissonClient> clients;
    private final RedissonClient one;
    private final RedissonClient other;
    private final String tag;
    private final long watchdog;

    Traffic(Supplier<RedissonClient> clients, String tag, long watchdog) {
        this.clients = clients;
        this.tag = tag;
        this.watchdog = watchdog;
        one = clients.get();
        other = clients.get();
    }

    static void hold(RLock lock, long millis) throws InterruptedException {
        lock.lockInterruptibly();
        try {
            Thread.sleep(millis);
        } finally {
            lock.unlock();
        }
    }

    /** From 3.44 on, each short hold starts one more timer, and they all go on to renew the next long one. */
    static void startManyWatchdogs(RLock lock, long millis) throws InterruptedException {
        long end = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(millis);
        while (System.nanoTime() < end) {
            hold(lock, 5);
            pause(250);
        }
    }

    static void pause(long mostMillis) throws InterruptedException {
        Thread.sleep(ThreadLocalRandom.current().nextLong(mostMillis));
    }

    void start(List<String> kinds) {
        for (RedissonClient client : List.of(one, other)) {
            contend(client.getLock(tag + "hot"), 100);
            contend(client.getReadWriteLock(tag + "shared").readLock(), 200);
            Work.repeated(() -> usePermit(client.getSemaphore(tag + "pool")));
            if (kinds.contains("fair")) {
                contend(client.getFairLock(tag + "queue"), 100);
            }
        }
        contend(one.getReadWriteLock(tag + "shared").writeLock(), 2000);
        one.getSemaphore(tag + "pool").trySetPermits(1);

        Work.repeated(() -> hold(one.getLock(tag + "loop"), 60));
        Work.repeated(() -> hold(other.getLock(tag + "job"), 1500));
        if (kinds.contains("fair")) {
            Work.repeated(() -> hold(one.getFairLock(tag + "fair-loop"), 60));
        }
        if (kinds.contains("spin")) {
            Work.repeated(() -> hold(new Locks(one).get("spin", List.of(tag + "spin-loop")), 60));
        }
        Work.repeated(() -> reenter(other.getLock(tag + "report")));

        RedissonClient bursty = clients.get();
        Work.repeated(() -> {
            startManyWatchdogs(bursty.getLock(tag + "burst"), watchdog / 8);
            hold(bursty.getLock(tag + "idle"), watchdog * 3 / 4);
        });
    }

    private static void contend(RLock lock, long mostThinkMillis) {
        Work.repeated(() -> {
            hold(lock, 40);
            pause(mostThinkMillis);
        });
    }

    // The overload that replaces it is not in the oldest version.
    @SuppressWarnings("deprecation")
    private static void usePermit(RSemaphore semaphore) throws InterruptedException {
        if (semaphore.tryAcquire(1, TimeUnit.SECONDS)) {
            Thread.sleep(40);
            semaphore.release();
        }
        pause(20);
    }

    private static void reenter(RLock lock) throws InterruptedException {
        lock.lock(6, TimeUnit.SECONDS);
        Thread.sleep(500);
        lock.lock(6, TimeUnit.SECONDS);
        lock.unlock();
        Thread.sleep(4000);
        lock.unlock();
        pause(1000);
    }
}

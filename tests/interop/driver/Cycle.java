import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import org.redisson.api.RLock;
import org.redisson.api.RedissonClient;

/** Threads of two clients that deadlock on the locks NAME-0, NAME-1 and so on, or that only seem to. */
final class Cycle {
    private final List<RedissonClient> clients;
    private final String name;

    Cycle(List<RedissonClient> clients, String name) {
        this.clients = clients;
        this.name = name;
    }

    void stage(String kind) throws InterruptedException {
        switch (kind) {
            case "pair" -> ring(2, RedissonClient::getLock, RLock::lock);
            case "ring" -> ring(5, RedissonClient::getLock, RLock::lock);
            case "fair" -> ring(2, RedissonClient::getFairLock, RLock::lock);
            case "writers" -> ring(2, (client, lock) -> client.getReadWriteLock(lock).writeLock(), RLock::lock);
            case "spin" -> ring(2, (client, lock) -> new Locks(client).get("spin", List.of(lock)), RLock::lock);
            case "fixed-leases" -> ring(2, RedissonClient::getLock, lock -> lock.lock(10, TimeUnit.MINUTES));
            case "bystanders" -> {
                ring(2, RedissonClient::getLock, RLock::lock);
                Work.started(lock(0, 1)::lockInterruptibly);
                Work.started(lock(1, 0)::lockInterruptibly);
            }
            case "upgrade" -> Work.started(() -> {
                clients.get(0).getReadWriteLock(name + "-0").readLock().lock();
                clients.get(0).getReadWriteLock(name + "-0").writeLock().lockInterruptibly();
            });
            case "multi" -> crossMultiLocks();
            case "refused" -> nearMiss(0);
            case "timed-out" -> nearMiss(300);
            case "lost-lease" -> outlastALease();
            default -> throw new IllegalArgumentException("No such cycle: " + kind);
        }
    }

    private RLock lock(int client, Object number) {
        return clients.get(client % 2).getLock(name + "-" + number);
    }

    private void ring(int size, BiFunction<RedissonClient, String, RLock> kind, Consumer<RLock> take)
            throws InterruptedException {
        CountDownLatch allHold = new CountDownLatch(size);
        for (int place = 0; place < size; place++) {
            RedissonClient client = clients.get(place % 2);
            RLock own = kind.apply(client, name + "-" + place);
            RLock next = kind.apply(client, name + "-" + (place + 1) % size);
            Work.started(() -> {
                take.accept(own);
                allHold.countDown();
                allHold.await();
                take.accept(next);
            });
        }
        allHold.await();
    }

    /** A gate between the members keeps either from getting both before the other has its first. */
    private void crossMultiLocks() throws InterruptedException {
        List<RLock> gates = new ArrayList<>();
        for (int side = 0; side < 2; side++) {
            gates.add(lock(side, "gate" + side));
            gates.get(side).lock();
            RLock both = clients.get(side).getMultiLock(lock(side, side), lock(side, "gate" + side),
                    lock(side, 1 - side));
            Work.started(() -> Traffic.hold(both, 1));
        }
        while (!lock(0, 0).isLocked() || !lock(0, 1).isLocked()) {
            Thread.sleep(20);
        }
        gates.forEach(RLock::unlock);
    }

    /** The first thread has given up, and keeps its own lock, before the second begins to wait. */
    private void nearMiss(long patienceMillis) throws InterruptedException {
        CountDownLatch secondHolds = new CountDownLatch(1);
        CountDownLatch firstGaveUp = new CountDownLatch(1);
        Work.started(() -> {
            lock(0, 0).lock();
            secondHolds.await();
            lock(0, 1).tryLock(patienceMillis, TimeUnit.MILLISECONDS);
            firstGaveUp.countDown();
        });
        Work.started(() -> {
            lock(1, 1).lock();
            secondHolds.countDown();
            firstGaveUp.await();
            lock(1, 0).lockInterruptibly();
        });
    }

    private void outlastALease() {
        Work.started(() -> {
            lock(0, 0).lock(500, TimeUnit.MILLISECONDS);
            Work.started(() -> Traffic.hold(lock(1, 0), 100)).join();
            try {
                lock(0, 0).unlock();
            } catch (IllegalMonitorStateException expected) {
                return;
            }
            throw new IllegalStateException("The lease had not run out.");
        });
    }
}

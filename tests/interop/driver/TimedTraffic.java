import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.redisson.api.RLock;
import org.redisson.api.RedissonClient;

/** Threads that take one kind of lock for a while, and log their own holds. */
final class TimedTraffic {
    private final List<Long> holds = Collections.synchronizedList(new ArrayList<>());
    private final List<Thread> threads = new ArrayList<>();
    private final String prefix;

    /** From PREFIX KIND THREADS NAMES SHORTEST LONGEST THINK MILLIS, with the threads for each client. */
    TimedTraffic(List<RedissonClient> clients, List<String> words) {
        prefix = words.get(0);
        long[] numbers = words.stream().skip(2).mapToLong(Long::parseLong).toArray();
        long end = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(numbers[5]);
        for (int thread = 0; thread < numbers[0] * clients.size(); thread++) {
            Locks locks = new Locks(clients.get(thread % clients.size()));
            threads.add(Work.started(() -> {
                while (System.nanoTime() < end) {
                    Traffic.pause(2 * numbers[4] + 1);
                    // Three lengths, so that a median falls among many holds and not into a gap between two.
                    long millis = numbers[2] + ThreadLocalRandom.current().nextLong(3) * (numbers[3] - numbers[2]) / 2;
                    hold(pick(locks, words.get(1), (int) numbers[1]), millis);
                }
            }));
        }
    }

    private RLock pick(Locks locks, String kind, int names) {
        IntStream picked = ThreadLocalRandom.current().ints(0, names).distinct().limit(kind.equals("multi") ? 2 : 1);
        return locks.get(kind, picked.sorted().mapToObj(number -> prefix + number).toList());
    }

    private void hold(RLock lock, long millis) throws InterruptedException {
        lock.lockInterruptibly();
        long began = System.nanoTime();
        Thread.sleep(millis);
        lock.unlock();
        // From one reply to the other, since the server sees both commands a reply's journey earlier.
        holds.add(System.nanoTime() - began);
    }

    /** Waits for the end, and yields how many holds there were, and their median in nanoseconds. */
    String log() throws InterruptedException {
        for (Thread thread : threads) {
            thread.join();
        }
        Collections.sort(holds);
        return holds.size() + " " + holds.get((holds.size() - 1) / 2);
    }
}

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.atomic.LongAdder;
import org.redisson.api.RLock;

/**
 * Redisson's side of the benchmark. Requests carry key=value words; Workloads.h explains those of a workload.
 *
 * <pre>
 * open urls watchdog WORKLOAD        makes the clients and their locks
 * run millis                         JSON: acquisitions by contender, latency buckets, time held, JIT time
 * keep urls cluster watchdog locks   takes that many locks, and leaves them to the watchdog
 * idle millis                        the leases that the client knows to be lost, which Redisson never does
 * close
 * </pre>
 */
final class Bench {
    private static final int LATENCY_BUCKETS = 2600;
    private static final int DRAWS = 64;
    private static final int IN_FLIGHT = 256;

    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final List<Locks> services = new ArrayList<>();
    /** For each contender, the locks that it takes in turn. */
    private final List<List<RLock>> choices = new ArrayList<>();
    private final Map<String, String> settings = new HashMap<>();

    public static void main(String[] arguments) throws IOException {
        LineServer.serve(new Bench()::answer);
    }

    private Object answer(String verb, List<String> words) throws InterruptedException {
        settings.putAll(LineServer.settingsOf(words));
        return switch (verb) {
            case "open" -> open();
            case "run" -> new Run().toEnd();
            case "keep" -> keep();
            case "idle" -> idle();
            case "close" -> close();
            default -> throw new IllegalArgumentException("No such request: " + verb);
        };
    }

    private int number(String key) {
        return Integer.parseInt(settings.get(key));
    }

    private Locks startService() {
        List<String> urls = List.of(settings.get("urls").split(","));
        Locks service = new Locks(urls, number("cluster") == 1, number("watchdog"));
        services.add(service);
        return service;
    }

    private String open() {
        for (int client = 0; client < number("clients"); client++) {
            Locks service = startService();
            for (int thread = 0; thread < number("threads"); thread++) {
                choices.add(locksFor(service, choices.size()));
            }
        }
        return "ok";
    }

    private List<RLock> locksFor(Locks service, int contender) {
        int take = number("take");
        List<String> pool = new ArrayList<>();
        for (int i = 0; i < Math.max(number("pool"), take); i++) {
            pool.add((number("pool") == 0 ? "own:" + contender + ":" : "shared:") + i);
        }
        Random random = new Random(contender);
        List<RLock> locks = new ArrayList<>();
        for (int draw = 0; draw < (number("pool") > take ? DRAWS : 1); draw++) {
            Collections.shuffle(pool, random);
            List<String> names = new ArrayList<>(pool.subList(0, take));
            if (number("sorted") == 1) {
                Collections.sort(names);
            }
            locks.add(service.get(settings.get("kind"), names));
        }
        return locks;
    }

    private String keep() {
        Locks service = startService();
        List<CompletableFuture<?>> underWay = new ArrayList<>();
        for (int left = number("locks") - 1; left >= 0; left--) {
            underWay.add(service.client().getLock("kept:" + left).lockAsync().toCompletableFuture());
            if (left % IN_FLIGHT == 0) {
                underWay.forEach(CompletableFuture::join);
                underWay.clear();
            }
        }
        return "ok";
    }

    private int idle() throws InterruptedException {
        Thread.sleep(number("millis"));
        return 0;
    }

    private String close() {
        services.forEach(Locks::close);
        services.clear();
        choices.clear();
        return "ok";
    }

    /** One timed run of the open workload. */
    private final class Run {
        private final long end = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(number("millis"));
        private final int holdMillis = number("hold");
        private final int leaseMillis = number("lease");
        private final boolean stalls = number("sorted") == 0;
        private final AtomicLongArray served = new AtomicLongArray(choices.size());
        private final AtomicLongArray latencies = new AtomicLongArray(LATENCY_BUCKETS);
        private final LongAdder heldNanos = new LongAdder();

        String toEnd() {
            List<CompletableFuture<Void>> contenders = new ArrayList<>();
            for (int i = 0; i < choices.size(); i++) {
                int contender = i;
                CompletableFuture<Void> done = new CompletableFuture<>();
                contenders.add(done);
                if (number("async") == 1) {
                    contendAsync(contender, done);
                } else {
                    threads.execute(() -> contend(contender, done));
                }
            }
            contenders.forEach(CompletableFuture::join);
            return "{\"served\":" + served + ",\"latencies\":" + latencies + ",\"held_ns\":" + heldNanos
                    + ",\"jit_ms\":" + ManagementFactory.getCompilationMXBean().getTotalCompilationTime() + "}";
        }

        private boolean isOn() {
            return System.nanoTime() - end < 0;
        }

        private void contend(int contender, CompletableFuture<Void> done) {
            List<RLock> locks = choices.get(contender);
            try {
                for (int round = 0; isOn(); round++) {
                    RLock lock = locks.get(round % locks.size());
                    long asked = System.nanoTime();
                    boolean isHeld = acquire(lock);
                    long granted = System.nanoTime();
                    if (isHeld && holdMillis > 0) {
                        Thread.sleep(holdMillis);
                    }
                    record(contender, asked, granted);
                    if (isHeld) {
                        lock.unlock();
                    }
                }
                done.complete(null);
            } catch (InterruptedException | RuntimeException e) {
                done.completeExceptionally(e);
            }
        }

        private boolean acquire(RLock lock) throws InterruptedException {
            if (stalls) {
                return Locks.lockInRounds(lock, number("take"), this::isOn);
            }
            if (leaseMillis > 0) {
                lock.lock(leaseMillis, TimeUnit.MILLISECONDS);
            } else {
                lock.lock();
            }
            return true;
        }

        private void contendAsync(int contender, CompletableFuture<Void> done) {
            RLock lock = choices.get(contender).get(0);
            long asked = System.nanoTime();
            lock.lockAsync(contender).thenCompose(nothing -> {
                record(contender, asked, System.nanoTime());
                return lock.unlockAsync(contender);
            }).whenComplete((nothing, failure) -> {
                if (failure != null) {
                    done.completeExceptionally(failure);
                } else if (isOn()) {
                    contendAsync(contender, done);
                } else {
                    done.complete(null);
                }
            });
        }

        private void record(int contender, long asked, long granted) {
            served.addAndGet(contender, granted - end < 0 ? 1 : 0);
            latencies.incrementAndGet(Math.min((int) (Math.log1p(granted - asked) * 100), LATENCY_BUCKETS - 1));
            heldNanos.add(System.nanoTime() - granted);
        }
    }
}

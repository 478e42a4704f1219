import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.redisson.api.RLock;

/**
 * Plays load scenarios with real Redisson, several at once, and counts as a load test does. fidelity/Cases.h explains
 * the words.
 *
 * <pre>
 * start url kinds clients threads keys take sorted hold think millis seed     a number for the run
 * result NUMBER                                                               JSON, once that run is over
 * </pre>
 */
final class Fidelity {
    private static final long WATCHDOG_MILLIS = 30_000;

    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final Map<String, Locks> services = new HashMap<>();
    private final List<Run> runs = new ArrayList<>();

    public static void main(String[] arguments) throws IOException {
        LineServer.serve(new Fidelity()::answer);
    }

    private Object answer(String verb, List<String> words) throws InterruptedException, ExecutionException {
        if (verb.equals("result")) {
            return runs.set(Integer.parseInt(words.get(0)), null).result();
        }
        runs.add(new Run("run" + runs.size() + ":", LineServer.settingsOf(words)));
        return runs.size() - 1;
    }

    private final class Run {
        private final String prefix;
        private final Map<String, String> settings;
        private final long end;
        private final LongAdder acquisitions = new LongAdder();
        private final List<Future<List<Long>>> contenders = new ArrayList<>();

        Run(String prefix, Map<String, String> settings) {
            this.prefix = prefix;
            this.settings = settings;
            List<Callable<List<Long>>> loops = new ArrayList<>();
            String url = settings.get("url");
            for (String kind : settings.get("kinds").split(",")) {
                for (int client = 0; client < number("clients"); client++) {
                    Locks service = services.computeIfAbsent(url + '#' + loops.size(),
                            key -> new Locks(List.of(url), false, WATCHDOG_MILLIS));
                    for (int thread = 0; thread < number("threads"); thread++) {
                        Random random = new Random(List.of(number("seed"), loops.size()).hashCode());
                        loops.add(() -> contend(service, kind, random));
                    }
                }
            }
            end = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(number("millis"));
            loops.forEach(loop -> contenders.add(threads.submit(loop)));
        }

        String result() throws InterruptedException, ExecutionException {
            List<Long> waits = new ArrayList<>();
            for (Future<List<Long>> contender : contenders) {
                waits.addAll(contender.get());
            }
            double[] millis = waits.stream().mapToDouble(nanos -> nanos / 1e6).sorted().toArray();
            return "{\"throughput_per_s\":" + acquisitions.sum() * 1e3 / number("millis") + ",\"acquire_ms\":{\"p99\":"
                    + millis[(int) Math.ceil(0.99 * millis.length) - 1] + ",\"max\":"
                    + Arrays.stream(millis).max().orElseThrow() + "}}";
        }

        private int number(String key) {
            return Integer.parseInt(settings.get(key));
        }

        private long nanosLeft() {
            return end - System.nanoTime();
        }

        /** Yields its waits. One that outlasts the run counts up to the run's end. */
        private List<Long> contend(Locks service, String kind, Random random) throws InterruptedException {
            List<String> pool = IntStream.range(0, number("keys")).mapToObj(key -> prefix + key)
                    .collect(Collectors.toCollection(ArrayList::new));
            List<Long> waits = new ArrayList<>();
            while (nanosLeft() > 0) {
                Collections.shuffle(pool, random);
                List<String> names = new ArrayList<>(pool.subList(0, number("take")));
                if (number("sorted") == 1) {
                    Collections.sort(names);
                }
                RLock lock = service.get(kind, names);
                long leftBefore = nanosLeft();
                boolean isHeld = acquire(lock);
                waits.add(leftBefore - Math.max(nanosLeft(), 0));
                if (nanosLeft() > 0) {
                    acquisitions.increment();
                    Thread.sleep(number("hold"));
                }
                if (isHeld) {
                    lock.unlock();
                }
                TimeUnit.MILLISECONDS.sleep(number("think"));
            }
            return waits;
        }

        private boolean acquire(RLock lock) throws InterruptedException {
            if (number("sorted") == 0) {
                return Locks.lockInRounds(lock, number("take"), () -> nanosLeft() > 0);
            }
            lock.lock();
            return true;
        }
    }
}

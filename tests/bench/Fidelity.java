import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;
import org.redisson.api.RLock;
import org.redisson.client.RedisException;

/**
 * Plays load scenarios with real Redisson, several at once, and counts as a load test does. fidelity/Cases.cpp spells
 * the requests.
 *
 * <pre>
 * start SETTINGS     a number for the run
 * result NUMBER      JSON, once that run is over
 * </pre>
 */
final class Fidelity {
    private static final long WATCHDOG_MILLIS = 30_000;
    private static final long PAUSE_AFTER_ERROR_MILLIS = 20;
    private static final long SLOW_ERROR_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final Map<String, Locks> sharedServices = new HashMap<>();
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

    /** One client's share of a rate, in nanoseconds from the start. */
    private static final class Arrivals {
        private final Random random;
        private final double meanGap;
        private long due;

        Arrivals(Random random, double perSecond) {
            this.random = random;
            meanGap = 1e9 / perSecond;
        }

        synchronized long next() {
            due += (long) (meanGap * random.nextExponential());
            return due;
        }
    }

    private final class Run {
        private final Map<String, String> settings;
        private final Map<String, Locks> services;
        private final long start;
        private final long measuredFrom;
        private final long end;
        private final LongAdder acquisitions = new LongAdder();
        private final LongAdder failures = new LongAdder();
        private final List<Future<List<Long>>> contenders = new ArrayList<>();

        Run(String prefix, Map<String, String> settings) {
            this.settings = settings;
            services = number("alone") == 1 ? new HashMap<>() : sharedServices;
            List<Callable<List<Long>>> loops = new ArrayList<>();
            for (int group = 0; group < number("groups"); group++) {
                addGroup(prefix, group + ".", loops);
            }
            start = System.nanoTime();
            measuredFrom = start + TimeUnit.MILLISECONDS.toNanos(number("warmup"));
            end = measuredFrom + TimeUnit.MILLISECONDS.toNanos(number("duration"));
            loops.forEach(loop -> contenders.add(threads.submit(loop)));
        }

        private void addGroup(String prefix, String group, List<Callable<List<Long>>> loops) {
            List<LockChoice> flow = new ArrayList<>();
            for (int depth = 0; depth < number(group + "depth"); depth++) {
                flow.add(new LockChoice(prefix, settings, group + depth + "."));
            }
            String urls = settings.get("urls");
            for (int client = 0; client < number(group + "clients"); client++) {
                Locks service = services.computeIfAbsent(urls + '#' + group + client,
                        key -> new Locks(List.of(urls.split(",")), false, WATCHDOG_MILLIS));
                double rate = Double.parseDouble(settings.get(group + "rate")) / number(group + "clients");
                Arrivals arrivals = rate > 0 ? new Arrivals(randomFor(-1 - loops.size()), rate) : null;
                for (int thread = 0; thread < number(group + "threads"); thread++) {
                    loops.add(new Contender(group, flow, service, arrivals, randomFor(loops.size()))::contend);
                }
            }
        }

        // Near seeds give alike first numbers.
        private Random randomFor(int stream) {
            return new Random(new SplittableRandom(number("seed") * 1_000_003L + stream).nextLong());
        }

        String result() throws InterruptedException, ExecutionException {
            List<Long> waits = new ArrayList<>();
            for (Future<List<Long>> contender : contenders) {
                waits.addAll(contender.get());
            }
            if (services != sharedServices) {
                services.values().forEach(Locks::close);
            }
            double[] millis = waits.stream().mapToDouble(nanos -> nanos / 1e6).sorted().toArray();
            return "{\"throughput_per_s\":" + acquisitions.sum() * 1e3 / number("duration") + ",\"errors\":"
                    + failures.sum() + ",\"acquire_ms\":{\"p99\":" + millis[(int) Math.ceil(0.99 * millis.length) - 1]
                    + ",\"max\":" + millis[millis.length - 1] + "}}";
        }

        private int number(String key) {
            return Integer.parseInt(settings.get(key));
        }

        private boolean goesOn() {
            return System.nanoTime() < end;
        }

        private final class Contender {
            private final String group;
            private final List<LockChoice> flow;
            private final Locks service;
            private final Arrivals arrivals;
            private final Random random;
            private final List<Long> waits = new ArrayList<>();
            private final List<RLock> locks = new ArrayList<>();
            private boolean isWaiting;

            Contender(String group, List<LockChoice> flow, Locks service, Arrivals arrivals, Random random) {
                this.group = group;
                this.flow = flow;
                this.service = service;
                this.arrivals = arrivals;
                this.random = random;
            }

            /** Yields its waits. One that outlasts the run counts up to the run's end. */
            List<Long> contend() throws InterruptedException {
                for (long planned = nextStart(); planned < end; planned = nextStart()) {
                    TimeUnit.NANOSECONDS.sleep(planned - System.nanoTime());
                    locks.clear();
                    flow.forEach(choice -> locks.add(choice.draw(service, random)));
                    isWaiting = true;
                    try {
                        iterate(planned);
                    } catch (RedisException e) {
                        noteFailure(planned, isWaiting && System.nanoTime() - planned >= SLOW_ERROR_NANOS);
                        Thread.sleep(PAUSE_AFTER_ERROR_MILLIS);
                    }
                    TimeUnit.MILLISECONDS.sleep(number(group + "think"));
                }
                return waits;
            }

            private long nextStart() {
                return arrivals != null ? start + arrivals.next() : System.nanoTime();
            }

            private void iterate(long planned) throws InterruptedException {
                for (int retry = 0; !take(0, planned); retry++) {
                    if (retry == number(group + "retries") || !goesOn()) {
                        noteFailure(planned, true);
                        return;
                    }
                    Thread.sleep(number(group + "backoff"));
                }
            }

            /** Says whether it got this lock and all inner ones. */
            private boolean take(int depth, long since) throws InterruptedException {
                LockChoice choice = flow.get(depth);
                if (!goesOn() || !choice.acquire(locks.get(depth), Run.this::goesOn)) {
                    return false;
                }
                try {
                    long granted = System.nanoTime();
                    boolean isInnermost = depth == flow.size() - 1;
                    if (isInnermost) {
                        noteWait(since, acquisitions);
                    }
                    if (goesOn()) {
                        Thread.sleep(choice.hold());
                    }
                    return isInnermost || take(depth + 1, since + System.nanoTime() - granted);
                } finally {
                    release(locks.get(depth));
                }
            }

            private void release(RLock lock) {
                try {
                    lock.unlock();
                } catch (IllegalMonitorStateException e) {
                    // A load test counts a lost lease apart from the errors.
                    return;
                }
            }

            private void noteFailure(long since, boolean wasAWait) {
                if (wasAWait) {
                    noteWait(since, failures);
                } else if (System.nanoTime() >= measuredFrom && goesOn()) {
                    failures.increment();
                }
            }

            private void noteWait(long since, LongAdder outcome) {
                isWaiting = false;
                long now = System.nanoTime();
                if (now >= measuredFrom) {
                    waits.add(Math.max(Math.min(now, end) - since, 0));
                    outcome.add(now < end ? 1 : 0);
                }
            }
        }
    }
}

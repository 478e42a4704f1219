import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import org.redisson.api.RLock;

/** One lock of a scenario's flow: how its names are drawn, and how it is asked for. Times are milliseconds. */
final class LockChoice {
    private final int hold;

    private final String kind;
    private final String stem;
    private final int leastTake;
    private final int mostTake;
    private final boolean isSorted;
    /** Both are -1 for none. */
    private final int wait;
    private final int lease;
    private final double[] summedWeights;

    LockChoice(String runPrefix, Map<String, String> settings, String path) {
        kind = settings.get(path + "kind");
        stem = runPrefix + settings.get(path + "key") + ':';
        hold = Integer.parseInt(settings.get(path + "hold"));
        leastTake = Integer.parseInt(settings.get(path + "least"));
        mostTake = Integer.parseInt(settings.get(path + "most"));
        isSorted = settings.get(path + "sorted").equals("1");
        wait = Integer.parseInt(settings.get(path + "wait"));
        lease = Integer.parseInt(settings.get(path + "lease"));
        double exponent = Double.parseDouble(settings.get(path + "zipf"));
        summedWeights = IntStream.rangeClosed(1, Integer.parseInt(settings.get(path + "keys")))
                .mapToDouble(rank -> Math.pow(rank, -exponent)).toArray();
        Arrays.parallelPrefix(summedWeights, Double::sum);
    }

    int hold() {
        return hold;
    }

    RLock draw(Locks service, Random random) {
        List<Integer> ranks = new ArrayList<>();
        for (int take = random.nextInt(leastTake, mostTake + 1); ranks.size() < take;) {
            int found = Arrays.binarySearch(summedWeights, random.nextDouble(summedWeights[summedWeights.length - 1]));
            int rank = found < 0 ? -found - 1 : found;
            if (!ranks.contains(rank)) {
                ranks.add(rank);
            }
        }
        if (isSorted) {
            ranks.sort(null);
        }
        return service.get(kind, ranks.stream().map(rank -> stem + rank).toList());
    }

    boolean acquire(RLock lock, BooleanSupplier goesOn) throws InterruptedException {
        if (wait >= 0) {
            return lock.tryLock(wait, lease, TimeUnit.MILLISECONDS);
        }
        if (!isSorted && mostTake > 1) {
            return Locks.lockInRounds(lock, mostTake, goesOn);
        }
        lock.lock(lease, TimeUnit.MILLISECONDS);
        return true;
    }
}

import java.net.URI;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.redisson.Redisson;
import org.redisson.RedissonRedLock;
import org.redisson.api.RLock;
import org.redisson.api.RedissonClient;
import org.redisson.client.codec.StringCodec;
import org.redisson.config.BaseConfig;
import org.redisson.config.Config;

/** One simulated Java service: a Redisson client for each server, and its locks by lockscope's names for them. */
final class Locks implements AutoCloseable {
    /** The default of 32 is far slower on a small machine. */
    private static final int NETTY_THREADS = Math.max(2, Runtime.getRuntime().availableProcessors());
    /** How long a MultiLock's lock() gives each member in one round. */
    private static final long ROUND_MILLIS = 1500;

    private final List<RedissonClient> nodes;

    Locks(List<String> urls, boolean isCluster, long watchdogMillis) {
        nodes = urls.stream().map(url -> connect(URI.create(url), isCluster, watchdogMillis)).toList();
    }

    Locks(RedissonClient client) {
        nodes = List.of(client);
    }

    static Config configWith(long watchdogMillis) {
        Config config = new Config();
        config.setCodec(StringCodec.INSTANCE).setNettyThreads(NETTY_THREADS).setLockWatchdogTimeout(watchdogMillis);
        return config;
    }

    // The password's newer place is not in the oldest version.
    @SuppressWarnings("deprecation")
    private static RedissonClient connect(URI url, boolean isCluster, long watchdogMillis) {
        Config config = configWith(watchdogMillis);
        String address = "redis://" + url.getHost() + ":" + url.getPort();
        BaseConfig<?> servers = isCluster
                ? config.useClusterServers().addNodeAddress(address)
                : config.useSingleServer().setAddress(address);
        servers.setPassword(url.getUserInfo().split(":")[1]);
        servers.setTimeout(30_000);
        return Redisson.create(config);
    }

    /** From the settings topology, nodes, password, master and watchdog. */
    // The password's newer place is not in the oldest version.
    @SuppressWarnings("deprecation")
    static Config configOf(Map<String, String> settings) {
        Config config = configWith(Long.parseLong(settings.get("watchdog")));
        String[] nodes = Arrays.stream(settings.get("nodes").split(",")).map("redis://"::concat).toArray(String[]::new);
        BaseConfig<?> servers = switch (settings.get("topology")) {
            case "cluster" -> config.useClusterServers().setScanInterval(1000).addNodeAddress(nodes);
            case "sentinel" -> config.useSentinelServers().setMasterName(settings.get("master"))
                    .addSentinelAddress(nodes);
            default -> config.useSingleServer().setAddress(nodes[0]);
        };
        servers.setPassword(settings.get("password"));
        return config;
    }

    /** The client of the first server, where every lock but a RedLock lives. */
    RedissonClient client() {
        return nodes.get(0);
    }

    // RedLock is deprecated, and still in use.
    @SuppressWarnings("deprecation")
    RLock get(String kind, List<String> names) {
        String name = names.get(0);
        return switch (kind) {
            case "reentrant" -> client().getLock(name);
            case "fair" -> client().getFairLock(name);
            case "read" -> client().getReadWriteLock(name).readLock();
            case "write" -> client().getReadWriteLock(name).writeLock();
            case "spin" -> newerKind("getSpinLock", name);
            case "fenced" -> newerKind("getFencedLock", name);
            case "multi" -> client().getMultiLock(names.stream().map(client()::getLock).toArray(RLock[]::new));
            case "redlock" -> new RedissonRedLock(nodes.stream().map(node -> node.getLock(name)).toArray(RLock[]::new));
            default -> throw new IllegalArgumentException("No such kind of lock: " + kind);
        };
    }

    /** The rounds that a MultiLock's lock() makes, but with a way out between them. */
    static boolean lockInRounds(RLock lock, int members, BooleanSupplier goesOn) throws InterruptedException {
        boolean isHeld = false;
        while (!isHeld && goesOn.getAsBoolean()) {
            isHeld = lock.tryLock(ROUND_MILLIS * members, TimeUnit.MILLISECONDS);
        }
        return isHeld;
    }

    /** By reflection, so that this file also compiles against a version without the kind. */
    private RLock newerKind(String getter, String name) {
        try {
            return (RLock) RedissonClient.class.getMethod(getter, String.class).invoke(client(), name);
        } catch (ReflectiveOperationException e) {
            throw new UnsupportedOperationException(getter, e);
        }
    }

    @Override
    public void close() {
        nodes.forEach(RedissonClient::shutdown);
    }
}

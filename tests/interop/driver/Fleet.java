import java.io.IOException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.redisson.Redisson;
import org.redisson.api.RedissonClient;
import org.redisson.config.BaseConfig;
import org.redisson.config.Config;

/**
 * A Java service with ordinary traffic, in which things go wrong on request.
 *
 * <pre>
 * connect SETTING...     ok; as for Soak, and prefix=P for a NameMapper
 * traffic TAG KIND...    ok; healthy locks whose names start with the tag, of these further kinds too
 * stage INCIDENT NAME    ok; it begins a moment later
 * begun                  NAME,TIME of each that has begun since the last call, in monotonic nanoseconds
 * end NAME               ok; its clients are gone, and its keys are left
 * pair                   the ids of two new clients, which the next two requests use
 * cycle KIND NAME        ok, once it has begun
 * timed PREFIX ...       ok; see TimedTraffic
 * log PREFIX             what that has logged, once it has ended
 * </pre>
 */
final class Fleet {
    private final Map<String, Incident> incidents = new ConcurrentHashMap<>();
    private final Queue<String> begun = new ConcurrentLinkedQueue<>();
    private final Map<String, TimedTraffic> timed = new ConcurrentHashMap<>();
    private List<RedissonClient> pair;
    private Map<String, String> settings;

    public static void main(String[] arguments) throws IOException {
        LineServer.serve(new Fleet()::answer);
    }

    private Object answer(String verb, List<String> words) throws InterruptedException {
        switch (verb) {
            case "connect" -> settings = LineServer.settingsOf(words);
            case "traffic" -> new Traffic(this::connect, words.get(0), watchdog()).start(words);
            case "stage" -> {
                String name = words.get(1);
                Runnable onBegin = () -> begun.add(name + "," + System.nanoTime());
                incidents.put(name, new Incident(this::connect, name, watchdog(), onBegin));
                incidents.get(name).start(words.get(0));
            }
            case "begun" -> {
                return Stream.generate(begun::poll).takeWhile(one -> one != null).collect(Collectors.joining(" "));
            }
            case "end" -> Work.started(incidents.remove(words.get(0))::end);
            case "pair" -> {
                pair = List.of(connect(), connect());
                return pair.get(0).getId() + " " + pair.get(1).getId();
            }
            case "cycle" -> new Cycle(pair, words.get(1)).stage(words.get(0));
            case "timed" -> timed.put(words.get(0), new TimedTraffic(pair, words));
            case "log" -> {
                return timed.remove(words.get(0)).log();
            }
            default -> throw new IllegalArgumentException("No such request: " + verb);
        }
        return "ok";
    }

    private long watchdog() {
        return Long.parseLong(settings.get("watchdog"));
    }

    /** With small pools, since there are many. */
    private RedissonClient connect() {
        Config config = Locks.configOf(settings).setThreads(2);
        BaseConfig<?> servers = switch (settings.get("topology")) {
            case "cluster" -> config.useClusterServers().setMasterConnectionMinimumIdleSize(1)
                    .setSlaveConnectionMinimumIdleSize(1);
            case "sentinel" -> config.useSentinelServers().setMasterConnectionMinimumIdleSize(1)
                    .setSlaveConnectionMinimumIdleSize(1)
                    .setSubscriptionMode(org.redisson.config.SubscriptionMode.SLAVE);
            default -> config.useSingleServer().setConnectionMinimumIdleSize(1);
        };
        servers.setClientName("fleet");
        if (settings.containsKey("prefix")) {
            mapNames(servers, settings.get("prefix"));
        }
        return Redisson.create(config);
    }

    /** By reflection, since the oldest version has no NameMapper. */
    private static void mapNames(Object servers, String prefix) {
        Method setter = Arrays.stream(servers.getClass().getMethods())
                .filter(method -> method.getName().equals("setNameMapper")).findFirst().orElseThrow();
        Class<?> type = setter.getParameterTypes()[0];
        Object mapper = Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, (self, method, values) ->
                method.getName().equals("map") ? prefix + values[0] : ((String) values[0]).substring(prefix.length()));
        try {
            setter.invoke(servers, mapper);
        } catch (ReflectiveOperationException e) {
            throw new UnsupportedOperationException(e);
        }
    }
}

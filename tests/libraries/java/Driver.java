import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.Instant;
import java.util.UUID;
import net.javacrumbs.shedlock.core.LockConfiguration;
import net.javacrumbs.shedlock.provider.redis.spring.RedisLockProvider;
import org.springframework.cache.Cache;
import org.springframework.data.redis.cache.BatchStrategy;
import org.springframework.data.redis.cache.RedisCacheManager;
import org.springframework.data.redis.cache.RedisCacheWriter;
import org.springframework.data.redis.connection.lettuce.LettuceConnectionFactory;
import org.springframework.data.redis.core.RedisTemplate;
import org.springframework.data.redis.serializer.RedisSerializer;
import org.springframework.integration.redis.util.RedisLockRegistry;
import org.springframework.integration.redis.util.RedisLockRegistry.RedisLockType;
import org.springframework.session.Session;
import org.springframework.session.SessionRepository;
import org.springframework.session.data.redis.RedisSessionRepository;

/** Takes a lock of a Java library, or stores data. test_libraries.py describes the arguments and the output. */
public final class Driver {
    private final LettuceConnectionFactory redis;

    private Driver(int port) {
        redis = new LettuceConnectionFactory("127.0.0.1", port);
        redis.afterPropertiesSet();
        // Connecting takes long, and must not count as waiting.
        redis.getConnection().ping();
    }

    public static void main(String[] arguments) throws InterruptedException {
        Driver driver = new Driver(Integer.parseInt(arguments[0]));
        System.out.println("trying");
        driver.run(arguments[1]);
        System.exit(0);
    }

    private void run(String name) throws InterruptedException {
        switch (name) {
            case "spin":
                lockInRegistry("locks", RedisLockType.SPIN_LOCK);
                break;
            case "pub-sub":
                lockInRegistry("shop:locks", RedisLockType.PUB_SUB_LOCK);
                break;
            case "pub-sub-any-name":
                lockInRegistry("orders", RedisLockType.PUB_SUB_LOCK);
                break;
            case "cache":
                // The writer holds the cache's lock while it empties the cache.
                cache("users", (connection, cacheName, pattern) -> hold()).invalidate();
                break;
            case "shedlock":
                lockWithShedLock();
                break;
            case "data":
                storeData();
                break;
            default:
                throw new IllegalArgumentException(name);
        }
    }

    private static long hold() {
        System.out.println("held");
        try {
            return System.in.read();
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
    }

    private void lockInRegistry(String registryKey, RedisLockType type) {
        RedisLockRegistry registry = new RedisLockRegistry(redis, registryKey);
        registry.setRedisLockType(type);
        registry.obtain("7").lock();
        hold();
    }

    /** ShedLock has no waiters: it skips a run, and tries at the next. */
    private void lockWithShedLock() throws InterruptedException {
        RedisLockProvider provider = new RedisLockProvider(redis);
        Duration lease = Duration.ofMinutes(1);
        while (provider.lock(new LockConfiguration(Instant.now(), "mail", lease, Duration.ZERO)).isEmpty()) {
            Thread.sleep(100);
        }
        hold();
    }

    private Cache cache(String name, BatchStrategy emptying) {
        RedisCacheWriter writer = RedisCacheWriter.lockingRedisCacheWriter(redis, emptying);
        return RedisCacheManager.builder(writer).build().getCache(name);
    }

    private void storeData() {
        for (String name : new String[] {"users", "lock", "locks"}) {
            Cache cache = cache(name, (connection, cacheName, pattern) -> 0);
            cache.putIfAbsent("7", UUID.randomUUID().toString());
            cache.putIfAbsent("door~lock", "");
        }
        RedisTemplate<String, Object> template = new RedisTemplate<>();
        template.setConnectionFactory(redis);
        template.setKeySerializer(RedisSerializer.string());
        template.afterPropertiesSet();
        storeSession(new RedisSessionRepository(template));
    }

    private static <S extends Session> void storeSession(SessionRepository<S> sessions) {
        S session = sessions.createSession();
        session.setAttribute("user", "ada");
        sessions.save(session);
    }
}

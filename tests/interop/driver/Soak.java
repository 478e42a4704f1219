import java.io.IOException;
import java.util.List;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.redisson.Redisson;
import org.redisson.api.RLock;

/**
 * A Java service that goes on taking locks, whatever happens to its servers.
 *
 * <pre>
 * connect topology=T nodes=ADDRESS,... password=P master=M watchdog=MS    ok
 * contend NUMBER SEED KIND NAME...    ok; one more contender
 * holds                               NUMBER,ASKED,ENTERED,LEFT of each since the last call, in monotonic nanoseconds
 * stop                                ok, once every contender has ended
 * </pre>
 */
final class Soak {
    private final Queue<String> holds = new ConcurrentLinkedQueue<>();
    private final Queue<Thread> contenders = new ConcurrentLinkedQueue<>();
    private volatile boolean isOver;
    private Locks locks;

    public static void main(String[] arguments) throws IOException {
        LineServer.serve(new Soak()::answer);
    }

    private Object answer(String verb, List<String> arguments) throws InterruptedException {
        switch (verb) {
            case "connect" -> locks = new Locks(Redisson.create(Locks.configOf(LineServer.settingsOf(arguments))));
            case "contend" -> contenders.add(Work.started(() -> contend(arguments)));
            case "holds" -> {
                return Stream.generate(holds::poll).takeWhile(hold -> hold != null).collect(Collectors.joining(" "));
            }
            case "stop" -> {
                isOver = true;
                for (Thread contender : contenders) {
                    contender.join();
                }
            }
            default -> throw new IllegalArgumentException("No such request: " + verb);
        }
        return "ok";
    }

    private void contend(List<String> words) throws InterruptedException {
        Random random = new Random(Long.parseLong(words.get(1)));
        while (!isOver) {
            // Redisson sends a command again when its reply is lost, and may so enter a lock twice. A thread that came
            // back would keep that surplus hold alive for ever.
            Work.started(() -> takeTurn(words.get(0), words.get(2), words.subList(3, words.size()), random)).join();
            Thread.sleep(random.nextInt(400));
        }
    }

    private void takeTurn(String number, String kind, List<String> names, Random random) throws InterruptedException {
        RLock lock = locks.get(kind, names);
        // After a slot has moved, a newer Redisson may never get its subscription, and then has only its first tries.
        long waitMillis = random.nextBoolean() ? 50 : 2000;
        long holdMillis = random.nextInt(100) == 0 ? 2500 : random.nextInt(30);
        long asked = System.nanoTime();
        try {
            if (lock.tryLock(waitMillis, TimeUnit.MILLISECONDS)) {
                long entered = System.nanoTime();
                Thread.sleep(holdMillis);
                holds.add(number + "," + asked + "," + entered + "," + System.nanoTime());
                lock.unlock();
            }
        } catch (RuntimeException e) {
            // An outage or a lost lock ends the turn.
            // A MultiLock stops at the first member that throws, and its watchdog would renew the others for ever.
            if (kind.equals("multi")) {
                names.forEach(name -> locks.get("reentrant", List.of(name)).unlockAsync());
            }
        }
    }
}

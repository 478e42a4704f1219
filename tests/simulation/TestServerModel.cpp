#include "lockscope/redis/NodeConnection.h"
#include "simulation/base/Random.h"
#include "simulation/server/Site.h"
#include "support/TestDeployment.h"

namespace lockscope::simulation {

using testing::await;
using testing::TestDeployment;

namespace {

/// Calls the commands in ARGV, each after the way to call it and its length, and returns what Lua saw of each.
constexpr const char* callEach = R"lua(
local results, at = {}, 1
while at <= #ARGV do
    local way, last = ARGV[at], at + 1 + ARGV[at + 1]
    local command = { unpack(ARGV, at + 2, last) }
    for index = 3, #command do
        command[index] = tonumber(command[index]) or command[index]
    end
    local reply
    if way == 'caught' then
        reply = select(2, pcall(redis.call, unpack(command)))
    else
        reply = redis[way](unpack(command))
    end
    if way == 'caught' and type(reply) == 'string' then
        reply = { err = reply }
    end
    results[#results + 1] = { type(reply), reply }
    at = last + 1
end
return results
)lua";

/// Three keys of one slot.
Words keysOf(const std::string& tag)
{
    return {tag, '{' + tag + '}', '{' + tag + "}x"};
}

Words drawCommand(Random& random, const Words& keys)
{
    const auto channel = "channel:" + keys[1];
    const auto key = random.pick(keys);
    const auto word = [&] { return random.oneOf<std::string>({"x", "y", "z", "7"}); };
    const auto index = [&] { return std::to_string(random.between(-3, 3)); };
    const auto score = [&] { return random.oneOf<std::string>({"0", "1.5", "-2", "1798761600123", "x"}); };
    // Far apart, so that the time which the test takes does not show.
    const auto ttl = [&] { return random.oneOf<std::string>({"1000000000", "2000000000", "0", "-5", "x"}); };
    const std::vector<Words> commands{{"DEL", key},
                                      {"DEL", key, random.pick(keys)},
                                      {"EXISTS", key, random.pick(keys)},
                                      {"GET", key},
                                      {"SET", key, word()},
                                      {"SET", key, word(), "PX", ttl(), "NX"},
                                      {"SET", key, word(), "PX", ttl()},
                                      {"INCR", key},
                                      {"PEXPIRE", key, ttl()},
                                      {"PTTL", key},
                                      {"HDEL", key, word(), word()},
                                      {"HEXISTS", key, word()},
                                      {"HGET", key, word()},
                                      {"HGETALL", key},
                                      {"HLEN", key},
                                      {"HSET", key, word(), word(), word(), word()},
                                      {"LINDEX", key, index()},
                                      {"LLEN", key},
                                      {"LPOP", key},
                                      {"LREM", key, index(), word()},
                                      {"RPUSH", key, word(), word(), word()},
                                      {"ZADD", key, score(), word(), score(), word()},
                                      {"ZRANGE", key, index(), index(), "WITHSCORES"},
                                      {"ZRANGE", key, index(), "-1"},
                                      {"ZRANK", key, word()},
                                      {"ZREM", key, word()},
                                      {"ZSCORE", key, word()},
                                      {"PUBLISH", channel, word()},
                                      {"SPUBLISH", channel, word()},
                                      {"PUBSUB", "NUMSUB", channel},
                                      {"PUBSUB", "SHARDNUMSUB", channel}};
    return random.pick(commands);
}

Words drawRequest(Random& random, const Words& keys)
{
    if (random.percent(40))
        return drawCommand(random, keys);
    const int keyCount = random.between(1, 2);
    Words script{"EVAL", callEach, std::to_string(keyCount)};
    for (int left = keyCount; left > 0; --left)
        script.push_back(random.percent(2) ? "b" : random.pick(keys));
    for (int left = random.between(1, 4); left > 0; --left) {
        const auto command = drawCommand(random, keys);
        script.insert(script.end(), {random.oneOf({"call", "pcall", "caught"}), std::to_string(command.size())});
        script.insert(script.end(), command.begin(), command.end());
    }
    return script;
}

/// What must be the same: of an error its kind, and of a TTL its size.
QByteArray essence(const redis::Reply& reply)
{
    switch (reply.type) {
    case redis::Reply::Type::Nil:
        return "nil";
    case redis::Reply::Type::Integer:
        return reply.integer > 1'000'000 ? QByteArray::number(static_cast<double>(reply.integer), 'g', 2)
                                         : QByteArray::number(reply.integer);
    case redis::Reply::Type::Bytes:
        return '"' + reply.bytes + '"';
    case redis::Reply::Type::Error:
        return '-' + reply.errorWord() + (reply.bytes.contains("non local key") ? " non local key" : "");
    case redis::Reply::Type::Array:
        break;
    }
    QByteArrayList elements;
    for (const auto& element : reply.elements)
        elements.append(essence(element));
    return '[' + elements.join(' ') + ']';
}

/// A connection to a real node, and one to its model.
class Twins {
public:
    Twins(const Sandbox& real, Service& model, Words keys = keysOf("a"))
        : m_real(m_scheduler, m_link, {.server = real.server(), .access = redis::Access::ReadWrite},
                 redis::NodeConnection::Use::Commands, {})
        , m_model(model)
        , m_keys(std::move(keys))
    {
        m_session->send = [this](const Value& reply) {
            std::string bytes;
            reply.appendWireFormat(bytes);
            m_parser.feed(bytes);
        };
        model.accept(m_session);
    }
    ~Twins() { m_model.close(*m_session); }
    Q_DISABLE_COPY_MOVE(Twins)

    /// Sends a command to both. Empty if their replies agree.
    QByteArray difference(const Words& words)
    {
        redis::Command command(words.front().c_str());
        for (const auto& word : std::span(words).subspan(1))
            command.add(QByteArray::fromStdString(word));
        const Promise<Result<redis::Reply>> promise(m_scheduler);
        m_real.send(command, [promise](Result<redis::Reply> reply) { promise.fulfil(std::move(reply)); });
        const auto real = essence(await(promise.future()).value());

        m_model.receive(*m_session, words);
        const auto model = essence(m_parser.next().value().value());
        QByteArrayList shown(command.words().begin(), command.words().end());
        shown.removeAll(callEach);
        return real == model ? QByteArray() : shown.join(' ') + ": Redis " + real + ", the model " + model;
    }

    QByteArray differenceIn(int requests, Random& random, bool isAsking = false)
    {
        QByteArray found;
        for (; requests > 0 && found.isEmpty(); --requests) {
            if (isAsking && random.percent(90))
                found = difference({"ASKING"});
            found += difference(drawRequest(random, m_keys));
        }
        return found;
    }

private:
    Scheduler m_scheduler;
    redis::Link m_link;
    redis::NodeConnection m_real;
    Service& m_model;
    Words m_keys;
    std::shared_ptr<Session> m_session = std::make_shared<Session>();
    redis::ReplyParser m_parser;
};

} // namespace

#define VERIFY_SAME(difference)                                                                                        \
    do {                                                                                                               \
        const auto found = (difference);                                                                               \
        QVERIFY2(found.isEmpty(), found.constData());                                                                  \
    } while (false)

class TestServerModel : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase();
    void answersAsOneServerDoes();
    void convertsWhatAScriptReturns();
    void answersAsAFullServerDoes();
    void answersSubscribers();
    void answersAsAReplicaDoes();
    void answersAsAMigratingSlotDoes();

private:
    Site model(Topology topology, size_t nodes) { return {m_eventQueue, m_trace, 0, {topology, nodes}}; }

    EventQueue m_eventQueue;
    Trace m_trace;
    Random m_random{1};
};

void TestServerModel::initTestCase()
{
    TestDeployment real({});
    if (!real.callOn(*real.nodes().front(), "INFO", "server").bytes.contains("redis_version:7.0."))
        QSKIP("The model is of Redis 7.0");
}

void TestServerModel::answersAsOneServerDoes()
{
    const TestDeployment real({});
    const auto site = model(Topology::Single, 1);
    Twins twins(*real.nodes().front(), site.primary());
    for (const auto& command : std::vector<Words>{{"PING"},
                                                  {"SELECT", "0"},
                                                  {"CLIENT", "SETNAME", "x"},
                                                  {"WAIT", "0", "1"},
                                                  {"ROLE"},
                                                  {"ASKING"},
                                                  {"CLUSTER", "SLOTS"},
                                                  {"NONSENSE"}})
        VERIFY_SAME(twins.difference(command));
    VERIFY_SAME(twins.differenceIn(10'000, m_random));
}

void TestServerModel::convertsWhatAScriptReturns()
{
    const TestDeployment real({});
    const auto site = model(Topology::Single, 1);
    Twins twins(*real.nodes().front(), site.primary());
    const Words byHash{"EVALSHA", redis::Script("return 1").hash.toStdString(), "0"};
    VERIFY_SAME(twins.difference(byHash));
    for (const auto* script :
         {"return 1", "return { 1.9, -1.9, true, false, 'x', { 2 }, nil, 3 }",
          "return { { err = 'TRYAGAIN later' }, { ok = 'fine' } }", "return redis.error_reply('BUSY now')",
          "error({ err = 'TRYAGAIN later' })", "error('plain')", "return { pcall(error, { err = 'OOM now' }) }",
          "return unknown", "created = 1", "return (", "return redis.call('NONSENSE')", "return redis.call('GET', {})",
          "return redis.call('HSET', 'a', 'x')",
          "redis.call('SET', 'a', 1798761600123 + 0.5) return redis.call('GET', 'a')", "return #redis.call('TIME')"})
        VERIFY_SAME(twins.difference({"EVAL", script, "0"}));
    VERIFY_SAME(twins.difference(byHash));
}

void TestServerModel::answersAsAFullServerDoes()
{
    TestDeployment real({});
    const auto& node = *real.nodes().front();
    const auto site = model(Topology::Single, 1);
    Twins twins(node, site.primary());
    for (int round = 0; round < 200; ++round) {
        const bool isFull = round % 2 == 1;
        real.callOn(node, "CONFIG", "SET", "maxmemory", isFull ? 1 : 0);
        site.primary().setFull(isFull);
        VERIFY_SAME(twins.differenceIn(20, m_random));
    }
}

void TestServerModel::answersSubscribers()
{
    const TestDeployment real({});
    const auto site = model(Topology::Single, 1);
    Twins subscriber(*real.nodes().front(), site.primary());
    Twins other(*real.nodes().front(), site.primary());
    const auto keys = keysOf("a");
    for (int round = 0; round < 200; ++round) {
        const auto* name = m_random.oneOf({"SUBSCRIBE", "UNSUBSCRIBE", "SSUBSCRIBE", "SUNSUBSCRIBE"});
        VERIFY_SAME(subscriber.difference({name, m_random.pick(keys)}));
        VERIFY_SAME(subscriber.difference({m_random.oneOf({"PING", "ROLE"})}));
        VERIFY_SAME(other.difference({"PUBSUB", m_random.oneOf({"NUMSUB", "SHARDNUMSUB"}), m_random.pick(keys)}));
    }
}

void TestServerModel::answersAsAReplicaDoes()
{
    TestDeployment real({.kind = Deployment::Kind::Replicated, .replicas = 1});
    const auto site = model(Topology::MovingAddress, 2);
    Twins primary(*real.nodes()[0], *site.nodes()[0]);
    Twins replica(*real.nodes()[1], *site.nodes()[1]);
    VERIFY_SAME(replica.difference({"WAIT", "0", "1"}));
    for (int round = 0; round < 100; ++round) {
        VERIFY_SAME(primary.differenceIn(10, m_random));
        while (m_eventQueue.nextAt() != never)
            m_eventQueue.runNext();
        VERIFY_SAME(primary.difference({"WAIT", "1", "0"}));
        VERIFY_SAME(replica.differenceIn(20, m_random));
    }
}

void TestServerModel::answersAsAMigratingSlotDoes()
{
    TestDeployment real({.kind = Deployment::Kind::Cluster});
    const auto site = model(Topology::Cluster, 3);
    auto& cluster = site.cluster();

    // A slot that moved back and forth this fast would be undone by the nodes' gossip.
    for (int round = 0; round < 30; ++round) {
        const auto keys = keysOf("tag" + std::to_string(round));
        const auto tag = QByteArray::fromStdString(keys.front());
        const int slot = hashSlot(keys.back());
        QCOMPARE(slot, real.callOn(*real.nodes().front(), "CLUSTER", "KEYSLOT", tag).integer);
        const auto from = static_cast<size_t>(cluster.ownerOf(slot).port() - site.primary().port());
        const auto to = (from + 1) % 3;
        const auto& realSource = *real.nodes()[from];
        const auto& realTarget = *real.nodes()[to];
        Twins source(realSource, *site.nodes()[from], keys);
        Twins target(realTarget, *site.nodes()[to], keys);
        VERIFY_SAME(target.differenceIn(5, m_random, true));
        VERIFY_SAME(source.differenceIn(30, m_random));
        for (const auto& key : keys)
            VERIFY_SAME(source.difference({"HSET", key, "x", "1"}));

        real.openMigration(tag, realTarget);
        cluster.beginMigration(slot, *site.nodes()[to]);
        for (auto unmoved = cluster.keysToMove(slot); !unmoved.empty(); unmoved = cluster.keysToMove(slot)) {
            const auto key = m_random.pick(unmoved);
            real.moveKeys(redis::Arguments::of(QByteArray::fromStdString(key)), realSource, realTarget);
            cluster.moveKey(key);
            VERIFY_SAME(source.differenceIn(20, m_random));
            // The target creates any key that it is asked for, and a key on both nodes could not be moved.
            for (const auto& left : cluster.keysToMove(slot)) {
                VERIFY_SAME(target.difference({"ASKING"}));
                VERIFY_SAME(target.difference({"EXISTS", key, left}));
            }
        }
        VERIFY_SAME(target.differenceIn(60, m_random, true));
        VERIFY_SAME(source.differenceIn(10, m_random));
        real.finishMigration(tag, realTarget);
        cluster.finishMigration(slot);
    }
}

LOCKSCOPE_TEST(TestServerModel)

} // namespace lockscope::simulation

#include "TestServerModel.moc"

#include "simulation/server/Node.h"

#include "simulation/server/Interpreter.h"
#include "simulation/server/SlotTable.h"

#include <algorithm>
#include <utility>

namespace lockscope::simulation {

namespace {

std::string replicationId(uint16_t port, int generation)
{
    auto id = std::to_string(port) + 'a' + std::to_string(generation);
    id.resize(40, 'f');
    return id;
}

Value nonLocalKey()
{
    return Value::error("ERR Script attempted to access a non local key in a cluster node");
}

} // namespace

Node::Node(EventQueue& eventQueue, Trace& trace, const std::string& name, uint16_t port)
    : Service(trace, name, port)
    , m_eventQueue(eventQueue)
    , m_replicationId(replicationId(port, 0))
{
}

void Node::store(const std::string& key, std::optional<Record> record)
{
    m_keyspace.put(key, std::move(record));
    m_keyspace.takeChanges();
}

void Node::loseSlot(int slot)
{
    endShardSubscriptions([&](const auto& channel) { return hashSlot(channel) == slot; });
}

std::optional<Value> Node::refuseShardChannel(const std::string& channel) const
{
    return m_cluster ? m_cluster->channelRefusal(*this, channel, false) : std::nullopt;
}

std::optional<Value> Node::execute(Session& session, const Words& command)
{
    const auto& name = command.front();
    if (name == "INFO")
        return info();
    if (name == "ROLE")
        return role();
    if (name == "WAIT" && command.size() == 3)
        return wait(session, command);
    if (name == "CLUSTER" || name == "ASKING") {
        if (!m_cluster)
            return Value::error("ERR This instance has cluster support disabled");
        return name == "ASKING" ? Value::ok() : m_cluster->describe();
    }
    const bool isScript = (name == "EVAL" || name == "EVALSHA") && command.size() >= 3;
    auto reply = isScript ? evaluate(session, command) : call(session, command, nullptr);
    commit(session);
    session.offset = m_offset;
    return reply;
}

Value Node::evaluate(const Session& session, const Words& command)
{
    const auto rest = std::span(command).subspan(3);
    const auto keyCount = static_cast<size_t>(toInteger(command[2]).value_or(-1));
    if (keyCount > rest.size())
        return Value::error("ERR Number of keys can't be greater than number of args");
    const auto keys = rest.first(keyCount);
    if (auto refusal = m_cluster ? m_cluster->refusal(*this, keys, session.isAsking) : std::nullopt)
        return *refusal;

    auto& interpreter = Interpreter::shared();
    const auto& hash =
        command[0] == "EVAL" ? *m_scripts.insert(interpreter.compile(command[1]).hash).first : command[1];
    if (!m_scripts.contains(hash))
        return Value::error("NOSCRIPT No matching script. Please use EVAL.");
    ScriptState state;
    return interpreter.run(*interpreter.find(hash), keys, rest.subspan(keyCount), [&](Words inner) {
        inner.front() = toUpper(std::move(inner.front()));
        return call(session, inner, &state);
    });
}

Value Node::call(const Session& session, const Words& command, ScriptState* script)
{
    const auto& name = command.front();
    if (const auto* data = findDataCommand(name))
        return callData(session, *data, command, script);
    if (name == "TIME")
        return time();
    if ((name == "PUBLISH" || name == "SPUBLISH") && command.size() == 3)
        return publish(session, command, script != nullptr);
    if (name == "PUBSUB" && command.size() == 3) {
        const bool isSharded = toUpper(command[1]) == "SHARDNUMSUB";
        return Value::array(
            {Value::bulk(command[2]), Value::integer(m_front->countSubscribers(command[2], isSharded))});
    }
    return script ? Value::error("ERR Unknown Redis command called from script") : Value::unknownCommand(command);
}

Value Node::callData(const Session& session, const DataCommand& data, const Words& command, ScriptState* script)
{
    if (command.size() < data.arity)
        return Value::error("ERR wrong number of arguments");
    const auto keys = std::span(command).subspan(1, data.hasManyKeys ? command.size() - 1 : 1);
    const auto redirection = m_cluster ? m_cluster->refusal(*this, keys, session.isAsking) : std::nullopt;
    if (redirection && !script)
        return *redirection;

    if (data.effect != DataCommand::Effect::Reads) {
        if (m_primary)
            return Value::error("READONLY You can't write against a read only replica.");
        // Refusing a script halfway would break its atomicity.
        if (m_isFull && data.effect == DataCommand::Effect::Allocates && !(script && script->hasWritten))
            return Value::error("OOM command not allowed when used memory > 'maxmemory'.");
        if (script)
            script->hasWritten = true;
    }
    return redirection ? nonLocalKey() : data.run(m_keyspace, command);
}

Value Node::publish(const Session& session, const Words& command, bool isInScript)
{
    const bool isSharded = command[0] == "SPUBLISH";
    const auto& channel = command[1];
    if (m_cluster && isSharded) {
        if (auto refusal = m_cluster->channelRefusal(*this, channel, session.isAsking))
            return isInScript ? nonLocalKey() : *refusal;
    } else if (m_cluster) {
        for (auto* peer : m_cluster->nodes()) {
            if (peer != this)
                m_eventQueue.after(m_latency, [peer, command] { peer->deliver(command[1], command[2], false); });
        }
    } else if (!isSharded && !m_primary) {
        m_unreplicated.push_back({channel, command[2]});
    }
    return Value::integer(m_front->deliver(channel, command[2], isSharded));
}

Value Node::time() const
{
    const auto micros = (wallClock() + worldTime().time_since_epoch() % 1ms + m_skew) / 1us;
    return Value::bulks({std::to_string(micros / 1'000'000), std::to_string(micros % 1'000'000)});
}

Value Node::info() const
{
    std::string text = "redis_version:7.0.15\r\n";
    const auto add = [&](const char* field, const std::string& value) {
        text.append(field).append(":").append(value).append("\r\n");
    };
    add("redis_mode", m_cluster ? "cluster" : "standalone");
    add("role", m_primary ? "slave" : "master");
    add("connected_slaves", std::to_string(m_replicas.size()));
    add("master_replid", m_replicationId);
    add("master_replid2", m_formerReplicationId);
    add("cluster_enabled", m_cluster ? "1" : "0");
    return Value::bulk(text);
}

Value Node::role() const
{
    if (m_primary) {
        return Value::array({Value::bulk("slave"), Value::bulk(host), Value::integer(m_primary->port()),
                             Value::bulk("connected"), Value::integer(m_offset)});
    }
    auto replicas = Value::array({});
    for (const auto* replica : m_replicas) {
        replicas.elements.push_back(
            Value::bulks({host, std::to_string(replica->port()), std::to_string(replica->m_acknowledged)}));
    }
    return Value::array({Value::bulk("master"), Value::integer(m_offset), replicas});
}

void Node::follow(Node& primary)
{
    stopReplicating();
    for (auto* replica : std::vector(m_replicas))
        replica->stopReplicating();
    m_primary = &primary;
    primary.m_replicas.push_back(this);
    m_keyspace = primary.m_keyspace;
    m_acknowledged = m_offset = primary.m_offset;
    m_replicationId = primary.m_replicationId;
    m_formerReplicationId.assign(40, '0');
    for (const auto& waiter : std::exchange(m_waiters, {})) {
        waiter->session->send(Value::error("UNBLOCKED force unblock from blocking operation, instance state changed"));
        waiter->session->hangUp();
        close(*waiter->session);
    }
    primary.endWaits([&](const Waiter& one) { return primary.replicasWith(one.session->offset) >= one.replicas; });
}

void Node::promote()
{
    stopReplicating();
    m_primary = nullptr;
    m_formerReplicationId = std::exchange(m_replicationId, replicationId(port(), m_link));
}

void Node::stopReplicating()
{
    if (m_primary)
        std::erase(m_primary->m_replicas, this);
    ++m_link;
    m_nextArrival = {};
}

void Node::commit(const Session& session)
{
    const auto changes = m_keyspace.takeChanges();
    const auto messages = std::exchange(m_unreplicated, {});
    if (changes.empty() && messages.empty())
        return;
    ++m_offset;
    for (auto* replica : m_replicas) {
        replica->m_nextArrival = std::max(replica->m_nextArrival, worldTime() + replica->m_latency);
        m_eventQueue.at(replica->m_nextArrival,
                        [replica, changes, messages, offset = m_offset, link = replica->m_link] {
                            if (replica->m_link == link)
                                replica->apply(changes, messages, offset);
                        });
    }
    if (onChange) {
        for (const auto& change : changes)
            onChange(session, change);
    }
}

void Node::apply(const std::vector<Change>& changes, const std::vector<Message>& messages, int64_t offset)
{
    for (const auto& change : changes)
        store(change.key, change.after);
    for (const auto& message : messages)
        deliver(message.channel, message.text, false);
    m_offset = offset;
    m_eventQueue.after(m_latency, [this, offset, link = m_link] {
        if (m_link != link)
            return;
        m_acknowledged = offset;
        m_primary->endWaits(
            [&](const Waiter& one) { return m_primary->replicasWith(one.session->offset) >= one.replicas; });
    });
}

std::optional<Value> Node::wait(Session& session, const Words& command)
{
    if (m_primary)
        return Value::error("ERR WAIT cannot be used with replica instances.");
    const auto wanted = toInteger(command[1]).value();
    if (const auto confirmed = replicasWith(session.offset); confirmed >= wanted)
        return Value::integer(confirmed);
    const auto waiter = m_waiters.emplace_back(std::make_shared<Waiter>(Waiter{share(session), wanted}));
    if (const Milliseconds timeout(toInteger(command[2]).value()); timeout > 0ms)
        m_eventQueue.after(timeout,
                           [this, waiter] { endWaits([&](const Waiter& one) { return &one == waiter.get(); }); });
    return std::nullopt;
}

int64_t Node::replicasWith(int64_t offset) const
{
    return std::ranges::count_if(m_replicas, [&](const Node* replica) { return replica->m_acknowledged >= offset; });
}

void Node::endWaits(const std::function<bool(const Waiter&)>& isOver)
{
    // A copy, since a session that goes on may wait again.
    for (const auto& waiter : std::vector(m_waiters)) {
        if (isOver(*waiter) && std::erase(m_waiters, waiter) > 0)
            unblock(*waiter->session, Value::integer(replicasWith(waiter->session->offset)));
    }
}

} // namespace lockscope::simulation

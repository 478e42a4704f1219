#include "simulation/server/Service.h"

#include "simulation/server/Interpreter.h"

#include <algorithm>
#include <utility>

namespace lockscope::simulation {

namespace {

/// A script goes by its title. One that the node lacks goes by none, or the trace would depend on earlier runs.
std::string describeCommand(Words command, const std::optional<Value>& reply)
{
    auto& interpreter = Interpreter::shared();
    if (command[0] == "EVAL")
        command[1] = '<' + interpreter.compile(command[1]).title + '>';
    if (command[0] == "EVALSHA") {
        const auto* script = interpreter.find(command[1]);
        command[1] = script && reply && !reply->isError() ? '<' + script->title + '>' : command[1].substr(0, 6);
    }
    std::string line;
    for (const auto& word : command)
        line.append(word.empty() ? "''" : word).append(" ");
    return line + "=> " + (reply ? reply->describe() : "blocks");
}

Value confirmation(const char* what, const std::string& channel, size_t count)
{
    return Value::array({Value::bulk(what), Value::bulk(channel), Value::integer(count)});
}

} // namespace

Service::Service(Trace& trace, std::string name, uint16_t port)
    : m_trace(trace)
    , m_name(std::move(name))
    , m_port(port)
{
}

void Service::setUp(bool isUp)
{
    m_isUp = isUp;
    if (!isUp)
        disconnectAll();
}

void Service::receive(Session& session, Words command)
{
    command.front() = toUpper(std::move(command.front()));
    session.backlog.push_back(std::move(command));
    serve(session);
}

void Service::close(Session& session)
{
    session.isClosed = true;
    std::erase_if(m_sessions, [&](const auto& one) { return one.get() == &session; });
}

void Service::disconnectAll()
{
    for (const auto& session : std::exchange(m_sessions, {})) {
        session->isClosed = true;
        session->hangUp();
    }
}

int64_t Service::deliver(const std::string& channel, const std::string& message, bool isSharded)
{
    for (const auto& session : m_sessions) {
        if (!(isSharded ? session->shardChannels : session->channels).contains(channel))
            continue;
        const auto push = Value::bulks({isSharded ? "smessage" : "message", channel, message});
        m_trace.add([&] { return m_name + " > " + session->name + ' ' + push.describe(); });
        session->send(push);
    }
    return countSubscribers(channel, isSharded);
}

int64_t Service::countSubscribers(const std::string& channel, bool isSharded) const
{
    return std::ranges::count_if(m_sessions, [&](const auto& session) {
        return (isSharded ? session->shardChannels : session->channels).contains(channel);
    });
}

std::optional<Value> Service::refuseShardChannel(const std::string& /*channel*/) const
{
    return std::nullopt;
}

void Service::unblock(Session& session, const Value& reply)
{
    if (session.isClosed)
        return;
    m_trace.add([&] { return m_name + " > " + session.name + " unblocked => " + reply.describe(); });
    session.isBlocked = false;
    session.send(reply);
    serve(session);
}

void Service::endShardSubscriptions(const std::function<bool(const std::string&)>& isAffected)
{
    for (const auto& session : m_sessions) {
        for (const auto& channel : std::set(session->shardChannels)) {
            if (isAffected(channel))
                session->send(changeSubscription(*session, {"SUNSUBSCRIBE", channel}));
        }
    }
}

std::shared_ptr<Session> Service::share(const Session& session) const
{
    return *std::ranges::find(m_sessions, &session, &std::shared_ptr<Session>::get);
}

void Service::serve(Session& session)
{
    while (!session.isBlocked && !session.isClosed && !session.backlog.empty()) {
        const auto command = std::move(session.backlog.front());
        session.backlog.pop_front();
        const auto reply = answer(session, command);
        m_trace.add([&] { return m_name + " < " + session.name + ' ' + describeCommand(command, reply); });
        session.isAsking = command[0] == "ASKING";
        session.isBlocked = !reply;
        if (reply)
            session.send(*reply);
    }
}

std::optional<Value> Service::answer(Session& session, const Words& command)
{
    const auto& name = command.front();
    if (name == "PING")
        return session.isSubscribed() ? Value::bulks({"pong", ""}) : Value::status("PONG");
    // The client names one channel at a time.
    if (command.size() == 2 && (name == "SSUBSCRIBE" || name == "SUNSUBSCRIBE")) {
        const auto refusal = refuseShardChannel(command[1]);
        return refusal ? *refusal : changeSubscription(session, command);
    }
    if (command.size() == 2 && (name == "SUBSCRIBE" || name == "UNSUBSCRIBE"))
        return changeSubscription(session, command);
    if (session.isSubscribed())
        return Value::error("ERR Can't execute '" + name + "' while subscribed");
    if (name == "SELECT" || (name == "CLIENT" && command.size() == 3 && toUpper(command[1]) == "SETNAME"))
        return Value::ok();
    return execute(session, command);
}

Value Service::changeSubscription(Session& session, const Words& command)
{
    const bool isSharded = command[0] == "SSUBSCRIBE" || command[0] == "SUNSUBSCRIBE";
    auto& channels = isSharded ? session.shardChannels : session.channels;
    if (command[0].ends_with("UNSUBSCRIBE")) {
        channels.erase(command[1]);
        return confirmation(isSharded ? "sunsubscribe" : "unsubscribe", command[1], channels.size());
    }
    channels.insert(command[1]);
    return confirmation(isSharded ? "ssubscribe" : "subscribe", command[1], channels.size());
}

} // namespace lockscope::simulation

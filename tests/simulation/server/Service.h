#pragma once

#include "simulation/base/Trace.h"
#include "simulation/server/Value.h"

#include <deque>
#include <memory>
#include <set>

namespace lockscope::simulation {

/// The server's end of one connection.
struct Session {
    std::string name;
    /// Which simulated process is at the other end.
    int process = 0;
    std::function<void(const Value&)> send;
    std::function<void()> hangUp;

    std::deque<Words> backlog;
    std::set<std::string> channels;
    std::set<std::string> shardChannels;
    /// What WAIT waits for: the replication offset after its last command.
    int64_t offset = 0;
    bool isBlocked = false;
    bool isAsking = false;
    bool isClosed = false;

    [[nodiscard]] bool isSubscribed() const { return !channels.empty() || !shardChannels.empty(); }
};

/// Whatever listens at an address: a node, a sentinel or a proxy. This part keeps the connections and subscriptions.
class Service {
public:
    Service(Trace& trace, std::string name, uint16_t port);
    virtual ~Service() = default;
    Service(const Service&) = delete;
    Service& operator=(const Service&) = delete;

    /// No socket is ever opened: the name is only matched against what a client asks for.
    static constexpr const char* host = "simulated.invalid";

    [[nodiscard]] const std::string& name() const { return m_name; }
    [[nodiscard]] uint16_t port() const { return m_port; }

    [[nodiscard]] bool isUp() const { return m_isUp; }
    void setUp(bool isUp);

    void accept(const std::shared_ptr<Session>& session) { m_sessions.push_back(session); }
    void receive(Session& session, Words command);
    void close(Session& session);
    void disconnectAll();

    /// Sends a message to the subscribers here, and says how many there are.
    int64_t deliver(const std::string& channel, const std::string& message, bool isSharded);
    [[nodiscard]] int64_t countSubscribers(const std::string& channel, bool isSharded) const;

protected:
    /// Nothing blocks the session until unblock().
    virtual std::optional<Value> execute(Session& session, const Words& command) = 0;
    /// The redirection, if a sharded channel belongs elsewhere.
    [[nodiscard]] virtual std::optional<Value> refuseShardChannel(const std::string& channel) const;

    void unblock(Session& session, const Value& reply);
    void endShardSubscriptions(const std::function<bool(const std::string&)>& isAffected);
    [[nodiscard]] std::shared_ptr<Session> share(const Session& session) const;
    [[nodiscard]] Trace& trace() const { return m_trace; }

private:
    void serve(Session& session);
    std::optional<Value> answer(Session& session, const Words& command);
    Value changeSubscription(Session& session, const Words& command);

    Trace& m_trace;
    std::string m_name;
    uint16_t m_port;
    bool m_isUp = true;
    std::vector<std::shared_ptr<Session>> m_sessions;
};

} // namespace lockscope::simulation

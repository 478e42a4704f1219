#pragma once

#include "simulation/server/DataCommands.h"
#include "simulation/server/Service.h"

namespace lockscope::simulation {

class SlotTable;

/// A model of one Redis 7.0 data node: on its own, in a cluster, or as a primary or a replica.
class Node : public Service {
public:
    Node(EventQueue& eventQueue, Trace& trace, const std::string& name, uint16_t port);

    /// Called for each key that a client's command has changed.
    std::function<void(const Session&, const Change&)> onChange;

    [[nodiscard]] const Keyspace& keyspace() const { return m_keyspace; }
    /// Writes past every check, and tells no replica.
    void store(const std::string& key, std::optional<Record> record);

    void setClockSkew(Duration skew) { m_skew = skew; }
    void setFull(bool isFull) { m_isFull = isFull; }
    void flushScripts() { m_scripts.clear(); }
    void joinCluster(const SlotTable& cluster) { m_cluster = &cluster; }
    void loseSlot(int slot);
    /// Where its subscribers are connected, if not to itself.
    void setProxy(Service& proxy) { m_front = &proxy; }

    [[nodiscard]] const Node* primary() const { return m_primary; }
    /// Takes the primary's data at once, and its writes from then on.
    void follow(Node& primary);
    void promote();
    /// What is under way from its primary is lost.
    void stopReplicating();
    /// How long its primary's writes take to reach it, and its acknowledgements to get back.
    void setReplicationLatency(Duration latency) { m_latency = latency; }
    /// Writes that its primary makes before then reach it only then.
    void stallReplicationUntil(TimePoint end) { m_nextArrival = std::max(m_nextArrival, end); }

    std::optional<Value> execute(Session& session, const Words& command) override;

private:
    struct Message {
        std::string channel;
        std::string text;
    };
    struct Waiter {
        std::shared_ptr<Session> session;
        int64_t replicas;
    };
    /// What a command may do depends on what its script has done.
    struct ScriptState {
        bool hasWritten = false;
    };

    [[nodiscard]] std::optional<Value> refuseShardChannel(const std::string& channel) const override;

    Value evaluate(const Session& session, const Words& command);
    /// The commands that a script may call too. `script` is null outside one.
    Value call(const Session& session, const Words& command, ScriptState* script);
    Value callData(const Session& session, const DataCommand& data, const Words& command, ScriptState* script);
    Value publish(const Session& session, const Words& command, bool isInScript);
    [[nodiscard]] Value time() const;
    [[nodiscard]] Value info() const;
    [[nodiscard]] Value role() const;

    void commit(const Session& session);
    void apply(const std::vector<Change>& changes, const std::vector<Message>& messages, int64_t offset);
    std::optional<Value> wait(Session& session, const Words& command);
    [[nodiscard]] int64_t replicasWith(int64_t offset) const;
    void endWaits(const std::function<bool(const Waiter&)>& isOver);

    EventQueue& m_eventQueue;
    Keyspace m_keyspace;
    std::set<std::string> m_scripts;
    Duration m_skew{};
    bool m_isFull = false;
    const SlotTable* m_cluster = nullptr;
    Service* m_front = this;

    Node* m_primary = nullptr;
    std::vector<Node*> m_replicas;
    std::vector<Message> m_unreplicated;
    std::vector<std::shared_ptr<Waiter>> m_waiters;
    std::string m_replicationId;
    std::string m_formerReplicationId = std::string(40, '0');
    int64_t m_offset = 0;
    /// Of a replica: the offset that its primary knows it to have.
    int64_t m_acknowledged = 0;
    /// Counts its links to a primary, so that what was sent over an earlier one is dropped.
    int m_link = 0;
    Duration m_latency = 200us;
    TimePoint m_nextArrival;
};

} // namespace lockscope::simulation

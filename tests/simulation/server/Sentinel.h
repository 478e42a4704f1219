#pragma once

#include "simulation/server/Node.h"

namespace lockscope::simulation {

/// Answers for all the sentinels of one primary. It decides nothing: a failover tells it whom to name.
class Sentinel : public Service {
public:
    Sentinel(Trace& trace, uint16_t port, std::vector<Node*> nodes);

    static constexpr const char* masterName = "simulated";

    void announce(const Node& primary) { m_named = &primary; }

private:
    std::optional<Value> execute(Session& session, const Words& command) override;
    [[nodiscard]] Value replicas() const;

    std::vector<Node*> m_nodes;
    const Node* m_named;
};

} // namespace lockscope::simulation

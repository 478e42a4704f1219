#pragma once

#include "simulation/server/Node.h"

namespace lockscope::simulation {

/// One address for several independent nodes. A command goes to the node of its first key, whatever others it has.
class Proxy : public Service {
public:
    /// Some proxies pass INFO, ROLE and TIME on to one node, and so look like a plain server.
    Proxy(Trace& trace, uint16_t port, std::vector<Node*> shards, bool forwardsKeyless);

    [[nodiscard]] Node& shardOf(const std::string& key) const;

private:
    std::optional<Value> execute(Session& session, const Words& command) override;

    std::vector<Node*> m_shards;
    bool m_forwardsKeyless;
};

} // namespace lockscope::simulation

#include "simulation/server/Proxy.h"

#include "simulation/server/SlotTable.h"

namespace lockscope::simulation {

Proxy::Proxy(Trace& trace, uint16_t port, std::vector<Node*> shards, bool forwardsKeyless)
    : Service(trace, "proxy", port)
    , m_shards(std::move(shards))
    , m_forwardsKeyless(forwardsKeyless)
{
    for (auto* shard : m_shards)
        shard->setProxy(*this);
}

Node& Proxy::shardOf(const std::string& key) const
{
    return *m_shards[static_cast<size_t>(hashSlot(key)) * m_shards.size() / SlotTable::slotCount];
}

std::optional<Value> Proxy::execute(Session& session, const Words& command)
{
    const auto& name = command.front();
    if ((name == "EVAL" || name == "EVALSHA") && command.size() > 3 && command[2] != "0")
        return shardOf(command[3]).execute(session, command);
    if (findDataCommand(name) && command.size() > 1)
        return shardOf(command[1]).execute(session, command);
    if (m_forwardsKeyless && (name == "INFO" || name == "ROLE" || name == "TIME" || name == "CLUSTER"))
        return m_shards.front()->execute(session, command);
    return Value::unknownCommand(command);
}

} // namespace lockscope::simulation

#include "simulation/server/Sentinel.h"

namespace lockscope::simulation {

Sentinel::Sentinel(Trace& trace, uint16_t port, std::vector<Node*> nodes)
    : Service(trace, "sentinel", port)
    , m_nodes(std::move(nodes))
    , m_named(m_nodes.front())
{
}

std::optional<Value> Sentinel::execute(Session& /*session*/, const Words& command)
{
    if (command[0] == "INFO")
        return Value::bulk("redis_version:7.0.15\r\nredis_mode:sentinel\r\n");
    const auto question = command[0] == "SENTINEL" && command.size() == 3 ? toUpper(command[1]) : "";
    if (question == "GET-MASTER-ADDR-BY-NAME")
        return Value::bulks({host, std::to_string(m_named->port())});
    return question == "REPLICAS" || question == "SLAVES" ? replicas() : Value::unknownCommand(command);
}

// A former primary is listed as soon as its successor is named, whatever it takes itself for.
Value Sentinel::replicas() const
{
    auto list = Value::array({});
    for (const auto* node : m_nodes) {
        if (node == m_named)
            continue;
        const auto* flags = node->isUp() ? "slave" : "s_down,slave,disconnected";
        list.elements.push_back(Value::bulks({"ip", host, "port", std::to_string(node->port()), "flags", flags}));
    }
    return list;
}

} // namespace lockscope::simulation

#pragma once

#include "lockscope/analysis/Measurements.h"
#include "lockscope/analysis/TraceFacts.h"
#include "lockscope/inspect/model/ClientNames.h"

namespace lockscope::trace {

struct TraceResult {
    analysis::Measurements measurements;
    analysis::TraceFacts facts;
};

/// Of the clients that have an id of their own and were seen at an address.
[[nodiscard]] inline inspect::Hosts hostsOf(const analysis::TraceFacts& facts)
{
    inspect::Hosts hosts;
    for (const auto& client : facts.clients) {
        if (!client.address.isEmpty() && client.id != client.address && client.id != "*")
            hosts.insert(client.id.toUtf8(), {client.address, client.name, client.connections, facts.startedAtMs});
    }
    return hosts;
}

} // namespace lockscope::trace

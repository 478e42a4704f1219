#pragma once

#include <QString>

namespace lockscope::load {

/// One of the processes that share a run.
struct Shard {
    /// From 0.
    int index = 0;
    int count = 1;
    QString runId;
    /// The start that all shards agreed on, in milliseconds of the server's clock. It tells apart two runs with one id.
    qint64 startedAtMs = 0;

    /// Whether it runs this client. Clients are numbered from 0, through all groups.
    [[nodiscard]] bool owns(int client) const { return client % count == index; }

    bool operator==(const Shard&) const = default;
};

} // namespace lockscope::load

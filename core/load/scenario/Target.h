#pragma once

#include "lockscope/base/Time.h"
#include "lockscope/redis/Server.h"

#include <optional>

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

/// The most that a run takes of any one node, with all of its shards. docs/scenarios.md gives the method.
struct Needs {
    /// To each primary.
    qint64 connections = 0;
    /// To a node that is only asked where the primaries are, such as a sentinel.
    qint64 discoveryConnections = 0;
    /// That exist at the same time.
    qint64 keys = 0;
    /// On each primary, those of the connections included.
    qint64 bytes = 0;
};

/// Where a run takes its locks.
struct Target {
    /// Nothing makes the run start a sandbox of its own.
    std::optional<redis::Server> server;
    /// Whether `server` is a sandbox, or the user has called it disposable. If the scenario needs more nodes, the run
    /// starts them beside it.
    bool isSandbox = false;
    /// What every name starts with. Nothing draws one that no other run has, or makes it from a shard's run id.
    std::optional<QByteArray> prefix;
    /// How many threads carry the clients. Nothing takes one for each processor.
    std::optional<int> workers;
    /// How long the run goes on without a primary that another node could replace. Sentinel's default is to wait 30 s.
    Duration outageLimit = 1min;
    /// Makes the run one of several that share the scenario's clients. It needs a `server`.
    std::optional<Shard> shard;
    /// How long a shard waits for the others to appear.
    Duration shardPatience = 2min;
    /// What `server` must be able to spare for the run to start. Nothing works it out from the scenario.
    std::optional<Needs> needs;
    /// Keeps a Trace, at the cost of a second command after each one that a client sends. For small runs.
    bool isTraced = false;
    /// After the result, its keys, its sandbox and its clients' watchdogs stay until stop(). Not for shards.
    bool lingers = false;
    /// Nobody reads its figures, so once it is under way they are taken only every few seconds.
    bool isUnwatched = false;
    /// The connections of a group that has a name are called by it, as those of a service would be.
    bool namesConnections = false;
};

} // namespace lockscope::load

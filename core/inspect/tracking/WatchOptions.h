#pragma once

#include "lockscope/inspect/formats/RuleTable.h"
#include "lockscope/inspect/verdicts/Verdict.h"
#include "lockscope/redis/Server.h"

namespace lockscope::inspect {

/// How far to go to find locks. Each includes the one before.
enum class DiscoveryScope {
    FocusOnly, ///< Only the name that is asked for.
    Contended, ///< Locks with waiters, from their channels.
    Scan,      ///< Every lock, by walking the keys again and again.
};

struct WatchOptions {
    redis::Server server;
    DiscoveryScope discovery = DiscoveryScope::Scan;
    /// A Redis glob that limits what is discovered.
    QByteArray match = "*";
    /// A paced scan leaves the server most of its time.
    bool paced = true;
    VerdictRules rules;
    /// Whether to subscribe to notifications, besides polling.
    bool listens = true;
    /// A single sample has no use for them.
    bool emitsEvents = true;
    /// The feed is dropped when it brings more messages a second than this.
    int feedBudget = usualFeedBudget;
    /// Where to store events: see HistoryStore::defaultPath(). Empty stores none.
    QString historyFile;
    /// The built-in ones. RuleTable::load() adds the user's.
    RuleTable formats;
};

} // namespace lockscope::inspect

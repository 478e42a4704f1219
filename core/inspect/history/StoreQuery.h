#pragma once

#include "lockscope/inspect/model/Search.h"

namespace lockscope::inspect {

/// Which entries of the history or of the audit log to read. They come newest first.
struct StoreQuery {
    /// Over names and owners.
    Search search;
    /// One lock, by its exact name.
    std::optional<QByteArray> name;
    /// Server::label(). Empty for all servers.
    QString server;
    /// Epoch milliseconds.
    std::optional<qint64> sinceMs;
    /// For the next page: the last id of this one.
    std::optional<qint64> beforeId;
    int limit = 500;
};

} // namespace lockscope::inspect

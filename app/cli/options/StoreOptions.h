#pragma once

#include "cli/options/ServerChoice.h"
#include "lockscope/inspect/model/Search.h"

namespace lockscope::cli {

/// The options that `history` and `audit` share: which of the stored entries to show. It contacts no server.
class StoreOptions {
public:
    explicit StoreOptions(CLI::App& parser);

    [[nodiscard]] Result<inspect::StoreQuery> query(Console& console, const inspect::ClientNames& clientNames) const;
    [[nodiscard]] bool isFiltered() const { return m_server.isGiven() || m_name || m_search || m_sinceMs || m_untilMs; }

private:
    ServerChoice m_server;
    std::optional<QByteArray> m_name;
    std::optional<QString> m_search;
    std::optional<qint64> m_sinceMs;
    std::optional<qint64> m_untilMs;
    int m_limit = 100;
};

/// The user's. They only decorate, so a file that cannot be used is mentioned and left out.
[[nodiscard]] inspect::ClientNames loadClientNames(Console& console);

} // namespace lockscope::cli

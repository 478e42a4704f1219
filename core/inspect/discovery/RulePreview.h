#pragma once

#include "lockscope/base/async/Scope.h"
#include "lockscope/redis/Server.h"

#include <QByteArrayList>

namespace lockscope::inspect {

/// The strings on a server that a new rule would apply to.
struct RulePreview {
    qint64 strings = 0;
    /// A lock nearly always has a TTL, so these are more likely data.
    qint64 withoutExpiry = 0;
    QByteArrayList examples;
    /// If not, the search was ended after a few seconds or a thousand matches.
    bool isComplete = false;

    /// Lines for people, with the examples last.
    [[nodiscard]] QStringList describe() const;
};

/// It reads names, types and TTLs only, none of which counts as an access.
[[nodiscard]] Task<Result<RulePreview>> previewRule(Scheduler& scheduler, redis::Server server, QString glob,
                                                    std::stop_token stop);

} // namespace lockscope::inspect

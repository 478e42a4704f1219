#pragma once

#include "lockscope/locks/LockClient.h"

// A test that waits for time to pass runs every kind side by side, instead of in a row each.
namespace lockscope::testing {

/// A lock of each kind, named after it.
[[nodiscard]] inline std::vector<Lock> lockOfEveryKind(const LockClient& client, const QByteArray& prefix = {})
{
    std::vector<Lock> locks;
    locks.reserve(lockKindNames.size());
    for (const auto& [kind, name] : lockKindNames)
        locks.push_back(client.lock(prefix + name, kind));
    return locks;
}

/// The names of the locks that `matches` holds for. A comparison with "" then shows every kind that fails.
[[nodiscard]] inline QByteArray namesWhere(const std::vector<Lock>& locks,
                                           const std::function<bool(const Lock&)>& matches)
{
    QByteArrayList names;
    for (const auto& lock : locks) {
        if (matches(lock))
            names << lock.name();
    }
    return names.join(' ');
}

} // namespace lockscope::testing

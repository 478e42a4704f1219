#pragma once

#include "lockscope/locks/LockClient.h"

#include <QAnyStringView>
#include <QHash>

namespace lockscope {

/// How a team takes one family of locks.
struct LockPreset {
    /// Comes after the factory's own prefix.
    QByteArray prefix;
    /// How long a plain tryLock() waits.
    Milliseconds wait = 0ms;
    /// Left out: the watchdog keeps the lock.
    std::optional<Milliseconds> lease;
    LockKind kind = LockKind::Reentrant;
};

/// Makes a client's locks under one key prefix, as a Redisson NameMapper that adds the prefix would.
/// It never changes, so any thread may use it while the client lives.
class LockFactory {
public:
    explicit LockFactory(const LockClient& client, const LockName& prefix = "",
                         QHash<QString, LockPreset> presets = {});

    [[nodiscard]] Lock lock(const LockName& name, LockKind kind = LockKind::Reentrant) const;

    /// An unknown preset is an error.
    [[nodiscard]] Result<Lock> fromPreset(QAnyStringView preset, const LockName& name) const;
    /// The names are any range of what a LockName takes, or a list in braces.
    template <typename Names = std::initializer_list<LockName>>
    [[nodiscard]] Result<MultiLock> multiFromPreset(QAnyStringView preset, const Names& names) const
    {
        std::vector<Lock> members;
        for (const auto& name : names) {
            const auto member = fromPreset(preset, name);
            if (!member)
                return fail(member.error());
            members.push_back(*member);
        }
        return MultiLock::of(members);
    }

private:
    const LockClient* m_client;
    QByteArray m_prefix;
    QHash<QString, LockPreset> m_presets;
};

} // namespace lockscope

#pragma once

#include "lockscope/locks/LockClient.h"

#include <QHash>

namespace lockscope {

/// How a team takes one family of locks.
struct LockPreset {
    /// Comes after the factory's own prefix.
    QByteArray prefix;
    /// Of a plain tryLock().
    Milliseconds wait = 0ms;
    /// Left out: the watchdog keeps the lock.
    std::optional<Milliseconds> lease;
    LockKind kind = LockKind::Reentrant;
};

/// Makes a client's locks under one key prefix, as a Redisson NameMapper that adds the prefix would.
/// It never changes, so any thread may use it while the client lives.
class LockFactory {
public:
    explicit LockFactory(const LockClient& client, QByteArray prefix = {}, QHash<QString, LockPreset> presets = {});

    [[nodiscard]] Lock lock(const QByteArray& name, LockKind kind = LockKind::Reentrant) const;

    /// An unknown preset is an error.
    [[nodiscard]] Result<Lock> fromPreset(const QString& preset, const QByteArray& name) const;
    [[nodiscard]] Result<MultiLock> multiFromPreset(const QString& preset, const QByteArrayList& names) const;

private:
    const LockClient* m_client;
    QByteArray m_prefix;
    QHash<QString, LockPreset> m_presets;
};

} // namespace lockscope

#pragma once

#include "lockscope/base/async/Scope.h"
#include "lockscope/inspect/model/LockState.h"
#include "lockscope/redis/Client.h"

#include <QHash>

namespace lockscope::inspect {

/// The small commands that reading a lock of any format needs.
class KeyProbe {
public:
    /// The client must outlive the probe, and the probe its tasks.
    explicit KeyProbe(redis::Client& client);

    [[nodiscard]] redis::Client& client() const { return m_client; }

    /// For a command that reading can do without. Once the server has refused it as such, it fails with
    /// ErrorCode::Denied without being sent, so as not to fill the server's error counts and ACL log.
    [[nodiscard]] Task<Result<redis::Reply>> sendIfAllowed(QByteArray key, redis::Command command);
    [[nodiscard]] bool wasRefused(const char* command) const { return m_refusals.contains(command); }
    void noteRefusal(const QByteArray& command, const Error& error) { m_refusals.insert(command, error); }

    /// The name, the expiry and the moments of a sample of the key, and no holders. Nothing if it does not exist.
    [[nodiscard]] Task<Result<std::optional<LockState>>> readExpiry(QByteArray key);
    /// For at least how long nobody has read or written the key, or zero. Reading its contents resets that.
    [[nodiscard]] Task<Duration> idleTime(QByteArray key);
    /// Empty until the server has shown whether it tells that. It does not under an LFU policy.
    [[nodiscard]] std::optional<bool> reportsIdleTimes() const { return m_reportsIdleTimes; }
    /// Epoch milliseconds on the key's node, if it tells.
    [[nodiscard]] Task<std::optional<qint64>> serverTime(QByteArray key);
    /// Says that a key of this type is not a lock, with its size and never its contents.
    [[nodiscard]] Task<Error> describeNonLock(QByteArray key, QByteArray type);

private:
    redis::Client& m_client;
    QHash<QByteArray, Error> m_refusals;
    std::optional<bool> m_reportsIdleTimes;
};

inline constexpr qint64 absentKeyTtl = -2;
inline constexpr qsizetype longestLockValue = 1'024;

/// Of a reply to OBJECT IDLETIME.
[[nodiscard]] Duration idleTimeIn(const Result<redis::Reply>& reply);

/// Whether other keys can still be read after this error.
[[nodiscard]] bool concernsOneKey(const Error& error);

/// A detail that this user may not see, or whose key is something else, is left out. This is any other failure.
[[nodiscard]] bool isFatal(const Result<redis::Reply>& reply);

[[nodiscard]] tl::unexpected<Error> notALock(const QByteArray& name);

/// A lock that was not there, by a sample that began at that moment.
[[nodiscard]] LockState freeLock(const QByteArray& name, TimePoint askedAt);

[[nodiscard]] HashFields fieldsOf(const redis::Reply& alternatingArray);

/// A score that is a time in epoch milliseconds.
[[nodiscard]] qint64 deadlineOf(const QByteArray& score);

} // namespace lockscope::inspect

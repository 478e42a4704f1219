#pragma once

#include "lockscope/base/Scope.h"
#include "lockscope/inspect/Channels.h"
#include "lockscope/redis/Client.h"

namespace lockscope::inspect {

/// Reads locks with plain, bounded reads. Calls that are under way together share their round trips.
/// A key that is not a lock fails with ErrorCode::WrongType.
class LockReader {
public:
    static constexpr qsizetype mostHolders = 10'000;
    static constexpr qsizetype longestQueue = 2'000;

    enum class Depth {
        Brief,    ///< The hash and its deadline.
        Thorough, ///< Its waiters, queue and fencing token too.
    };

    struct Sifted {
        QByteArrayList likelyLocks;
        qint64 unreadable = 0;
    };

    /// The client and the channels must outlive the reader, and the reader its tasks. Without channels it counts no
    /// waiters.
    explicit LockReader(redis::Client& client, Channels* channels = nullptr);

    /// Picks those that have a holder's field, at one command each. The server keeps all other fields to itself.
    [[nodiscard]] Task<Result<Sifted>> sift(QByteArrayList names);
    /// For a name that is known to be a lock, or has been sifted.
    [[nodiscard]] Task<Result<LockState>> read(QByteArray name, Depth depth);
    /// For any name: sifts, then reads thoroughly.
    [[nodiscard]] Task<Result<LockState>> lookUp(QByteArray name);

private:
    Task<Result<LockState>> readHash(QByteArray name);
    Task<Result<HashFields>> readRemainingFields(QByteArray name, Result<redis::Reply> page);
    Task<Result<LockState>> readThoroughly(QByteArray name);
    Task<Result<LockState>> sweepQueue(LockState state);
    Task<Result<LockState>> countWaiters(LockState state);

    redis::Client& m_client;
    Channels* m_channels;
    /// Cleared at the first refusal, so as not to fill the server's error counts and ACL log.
    bool m_tellsDeadlines = true;
};

/// Whether other keys can still be read after this error.
[[nodiscard]] bool concernsOneKey(const Error& error);

/// The other lock that shares this one's channel and queue, as `a` and `{a}` do.
[[nodiscard]] std::optional<QByteArray> twinOf(const QByteArray& name);

[[nodiscard]] HashFields fieldsOf(const redis::Reply& alternatingArray);

} // namespace lockscope::inspect

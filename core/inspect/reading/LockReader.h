#pragma once

#include "lockscope/inspect/formats/RuleTable.h"
#include "lockscope/inspect/reading/Channels.h"
#include "lockscope/inspect/reading/KeyProbe.h"

namespace lockscope::inspect {

/// Reads locks of every format with plain, bounded reads. Calls that are under way together share their round trips.
/// A key that is not a lock fails with ErrorCode::WrongType.
class LockReader {
public:
    enum class Depth {
        Brief,    ///< The holders and the deadline. The rest is taken over from the last sample.
        Thorough, ///< Its waiters, queue and fencing token too.
    };

    /// The client and the channels must outlive the reader, and the reader its tasks. Without channels it counts no
    /// waiters.
    explicit LockReader(redis::Client& client, Channels* channels = nullptr, RuleTable rules = {});

    [[nodiscard]] const RuleTable& rules() const { return m_rules; }
    void setRules(RuleTable rules) { m_rules = std::move(rules); }
    [[nodiscard]] KeyProbe& probe() { return m_probe; }

    /// For the first sample at any name. If the key is not a lock, the error says what it is.
    [[nodiscard]] Task<Result<LockState>> lookUp(QByteArray name);
    /// The same, or its Java-serialised form if only that is held. Spring's RedisTemplate serialises names, and people
    /// type them as they are shown.
    [[nodiscard]] Task<Result<LockState>> lookUpAsTyped(QByteArray name);
    /// For a name that is known to be a hash.
    [[nodiscard]] Task<Result<LockState>> lookUpHash(QByteArray name);
    /// For a lock that has been read before. A fair or a fenced one is always read thoroughly.
    [[nodiscard]] Task<Result<LockState>> reread(LockState last, Depth depth);

private:
    Task<Result<LockState>> read(QByteArray name);
    Task<Result<LockState>> readAs(QByteArray name, QByteArray type, bool isSmall);
    /// For a string or an absent key, either of which may be a semaphore or a latch.
    Task<Result<LockState>> readUnlessCounter(QByteArray name, bool exists);
    Task<Result<LockState>> readOther(QByteArray name, LockType type);
    Task<Result<LockState>> readThoroughly(QByteArray name);
    Task<Result<LockState>> readWithQueue(QByteArray name, QByteArray queueName);
    Task<Result<LockState>> addLeasesOrDeadlines(LockState state);
    /// Those and its listeners, in one round trip.
    Task<Result<LockState>> addDetails(LockState known);
    /// Whether this free name's queue is that of a lock which a NameMapper has given another name.
    bool isQueueOfAnother(const LockState& state);
    Task<Result<LockState>> rereadHash(LockState last, Depth depth);

    KeyProbe m_probe;
    Channels* m_channels;
    RuleTable m_rules;
    /// By the name that their queues go by.
    QHash<QByteArray, QByteArray> m_mappedLocks;
};

/// The other lock that shares this one's channel and queue, as `a` and `{a}` do.
[[nodiscard]] std::optional<QByteArray> aliasOf(const QByteArray& name);
/// A channel or a queue that could be that of `a` or of `{a}` counts once, as the former's.
[[nodiscard]] bool isBracedAlias(const QByteArray& name);

} // namespace lockscope::inspect

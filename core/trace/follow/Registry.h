#pragma once

#include "lockscope/analysis/Finding.h"
#include "lockscope/trace/decode/Operation.h"
#include "lockscope/trace/follow/Meters.h"

#include <deque>
#include <unordered_map>

// Every moment here counts from the start of the trace.
namespace lockscope::trace {

struct Hold;
struct Wait;
struct OpenCycle;

/// A word as text for a result.
[[nodiscard]] QString textOf(Word word);

struct ClientRecord {
    std::string id;
    int index = 0;
    std::string host;
    Duration lastSeenAt{};
    /// The latest few.
    std::vector<std::string> connections;
    UsageMeter meter{512};
};

struct PatternRecord {
    QByteArray pattern;
    UsageMeter meter{4096};
    std::map<analysis::Behaviour::Kind, BehaviourMeter> behaviours;
    qint64 keptNames = 0;
    DistinctCount otherNames;
    qint64 requests = 0;
    /// Pairs of requests for the same name.
    double collisions = 0;
    qint64 busiest = 0;
    bool isShared = false;
    bool isGuess = false;
    /// Whether its releases are published. If so, its waiters subscribe, and only a loop of tryLock() polls.
    std::optional<bool> isAnnounced;
};

struct ThreadRecord {
    /// Locks of one pattern that were taken one right after another, as those of a MultiLock are.
    struct LockSet {
        BehaviourMeter* behaviour;
        int size = 1;
        Duration asked;
        Duration granted;
    };

    std::string key;
    Word owner;
    ClientRecord* client = nullptr;
    analysis::ContenderId who;
    /// Otherwise it stands for a token or a permit, which has to do with one lock only.
    bool isThread = true;
    /// Whether it has done anything yet, as opposed to its watchdog.
    bool hasActed = false;

    std::vector<Hold*> holds;
    std::shared_ptr<Wait> wait;
    std::shared_ptr<OpenCycle> cycle;
    std::optional<LockSet> lockSet;
    std::optional<Duration> releasedAt;
    const BehaviourMeter* countedIn = nullptr;
};

struct LockRecord {
    std::string key;
    Word name;
    /// The first locks to be seen have one, and are kept to the end.
    std::optional<analysis::LockId> id;
    inspect::LockType type = inspect::LockType::Reentrant;
    PatternRecord* pattern = nullptr;

    std::vector<std::unique_ptr<Hold>> holds;
    /// No hold runs out before this.
    Duration firstExpiry = Duration::max();
    std::vector<Wait*> waits;
    int lapsedHolds = 0;
    /// The last time that a hold ended, and the time before.
    std::optional<Duration> freedAt;
    std::optional<Duration> freedBefore;
    std::optional<Duration> renewedAt;
    qint64 requests = 0;
    size_t firstUser = 0;

    void noteFreed(Duration at) { freedBefore = freedAt == at ? freedBefore : std::exchange(freedAt, at); }
};

struct Hold {
    ThreadRecord* thread;
    LockRecord* lock;
    inspect::Mode mode = inspect::Mode::Exclusive;
    Duration asked{};
    /// Nothing if it began before the trace.
    std::optional<Duration> since;
    /// When it was last given a lease, and which. Nothing if that is unknown or endless.
    Duration leasedAt{};
    std::optional<Duration> lease;
    bool isRenewed = false;
    /// A SET NX on a key of which nothing was known. It may have been refused.
    bool isPresumed = false;
    /// Of a string lock, whose plain DEL names no owner.
    std::string connection;
    /// Set for the last of a lock set, whose hold is that of the whole.
    BehaviourMeter* behaviour = nullptr;
    size_t placeInLock = 0;
    size_t placeInThread = 0;

    [[nodiscard]] Duration expiresAt() const { return lease ? leasedAt + *lease : Duration::max(); }
    [[nodiscard]] bool excludes(inspect::Mode other) const
    {
        return mode != inspect::Mode::Read || other != inspect::Mode::Read;
    }
    /// As far as it has come by then. Its lock is not named.
    [[nodiscard]] analysis::LockAttempt attempt(Duration end, analysis::AttemptEnd ending) const;
};

/// Takes an item out of a list in which each knows its place. The order changes.
template <typename Pointer, typename Item>
Pointer takeOut(std::vector<Pointer>& list, size_t place, size_t Item::* placeOf)
{
    std::swap(list[place], list.back());
    (*list[place]).*placeOf = place;
    Pointer taken = std::move(list.back());
    list.pop_back();
    return taken;
}

/// The locks, threads, clients and patterns of a trace. A record stays where it is until forgetIdle().
class Registry {
public:
    /// Null if no lock operation on that key has been seen, or none lately.
    [[nodiscard]] LockRecord* findLock(const Operation& operation);
    [[nodiscard]] LockRecord& lockOf(const Operation& operation);
    [[nodiscard]] ThreadRecord* findThread(Word owner) const;
    /// Also notes where its client is.
    [[nodiscard]] ThreadRecord& threadOf(const Operation& operation);
    [[nodiscard]] QString nameOf(analysis::LockId id) const { return textOf(m_keptLocks.at(id)->name); }

    [[nodiscard]] static Hold* holdOf(const ThreadRecord& thread, const LockRecord& lock, inspect::Mode mode);

    /// Frees the records of what is neither held nor awaited, once they have become many.
    void forgetIdle();

    [[nodiscard]] const auto& threads() const { return m_threads; }
    void nameConnection(std::string_view connection, const QByteArray& name);
    /// Fills in the clients and the patterns.
    void describeIn(analysis::TraceFacts& facts) const;

private:
    static constexpr size_t keptLocks = 20'000;

    [[nodiscard]] std::string_view lockKeyOf(const Operation& operation);
    [[nodiscard]] PatternRecord& patternOf(Word name);
    [[nodiscard]] ClientRecord& clientNamed(std::string_view id);

    /// Each key is a view of its record's own.
    std::unordered_map<std::string_view, std::unique_ptr<LockRecord>> m_locks;
    std::unordered_map<std::string_view, std::unique_ptr<ThreadRecord>> m_threads;
    std::unordered_map<std::string_view, ClientRecord*> m_clientsById;
    std::vector<const LockRecord*> m_keptLocks;
    std::deque<ClientRecord> m_clients;
    std::map<QByteArray, PatternRecord> m_patterns;
    std::map<std::string, QByteArray, std::less<>> m_connectionNames;
    size_t m_mostLocks = 2 * keptLocks;
    size_t m_mostThreads = keptLocks;
    std::string m_key;
};

} // namespace lockscope::trace

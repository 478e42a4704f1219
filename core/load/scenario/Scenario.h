#pragma once

#include "lockscope/load/scenario/Fault.h"
#include "lockscope/load/scenario/Thresholds.h"
#include "lockscope/locks/LockKind.h"
#include "lockscope/locks/engine/RedissonSettings.h"

#include <functional>
#include <vector>

namespace lockscope::load {

using RedissonSettings = lockscope::engine::RedissonSettings;

/// What a group's contenders take. Those after `None` are the recipes that people write by hand.
enum class Locking {
    Reentrant,
    Spin,
    Fair,
    Fenced,
    Read,
    Write,
    Multi,
    RedLock,
    None,
    LocalMutex,        ///< A mutex in each client.
    NoFinally,         ///< SETNX, and DEL unless the work throws.
    Setnx,             ///< SETNX, and DEL.
    SetnxExpire,       ///< The winner of SETNX calls EXPIRE.
    SetnxExpireAlways, ///< So do the losers.
    SetNxPx,           ///< SET NX PX, and DEL.
    CheckThenDelete,   ///< The same, with a GET before the DEL.
    WatchMulti,        ///< The two in a transaction.
    LuaRelease,        ///< The two in a script.
};
inline constexpr Names<Locking, 18> lockingNames{{{Locking::Reentrant, "reentrant"},
                                                  {Locking::Spin, "spin"},
                                                  {Locking::Fair, "fair"},
                                                  {Locking::Fenced, "fenced"},
                                                  {Locking::Read, "read"},
                                                  {Locking::Write, "write"},
                                                  {Locking::Multi, "multi"},
                                                  {Locking::RedLock, "redlock"},
                                                  {Locking::None, "none"},
                                                  {Locking::LocalMutex, "local-mutex"},
                                                  {Locking::NoFinally, "no-finally"},
                                                  {Locking::Setnx, "setnx"},
                                                  {Locking::SetnxExpire, "setnx-expire"},
                                                  {Locking::SetnxExpireAlways, "setnx-expire-always"},
                                                  {Locking::SetNxPx, "set-nx-px"},
                                                  {Locking::CheckThenDelete, "check-then-delete"},
                                                  {Locking::WatchMulti, "watch-multi"},
                                                  {Locking::LuaRelease, "lua-release"}}};

enum class Order { Random, Sorted, Reversed };
inline constexpr Names<Order, 3> orderNames{
    {{Order::Random, "random"}, {Order::Sorted, "sorted"}, {Order::Reversed, "reversed"}}};

enum class Arrivals { Poisson, Even };
inline constexpr Names<Arrivals, 2> arrivalNames{{{Arrivals::Poisson, "poisson"}, {Arrivals::Even, "even"}}};

enum class SandboxTopology { Single, Sentinel, Cluster, RedLock, Replicated };
inline constexpr Names<SandboxTopology, 5> topologyNames{{{SandboxTopology::Single, "single"},
                                                          {SandboxTopology::Sentinel, "sentinel"},
                                                          {SandboxTopology::Cluster, "cluster"},
                                                          {SandboxTopology::RedLock, "redlock"},
                                                          {SandboxTopology::Replicated, "replicated"}}};

/// How many primaries a sandbox of that topology has.
[[nodiscard]] constexpr int primariesOf(SandboxTopology topology)
{
    if (topology == SandboxTopology::RedLock)
        return 5;
    return topology == SandboxTopology::Cluster ? 3 : 1;
}

/// `Redisson (predicts Java services)` or `Native (this C++ library)`
[[nodiscard]] QString profileLabel(Profile profile);

/// A length of time that may be drawn anew for each use.
struct Distribution {
    enum class Shape { Fixed, Exponential, Uniform, LogNormal };

    Shape shape = Shape::Fixed;
    /// The fixed value, the mean of an exponential, the lower end of a uniform one, or the median of a log-normal.
    Duration value{};
    /// The upper end of a uniform one, or the 99th percentile of a log-normal.
    Duration upTo{};

    [[nodiscard]] Duration mean() const;
    /// Of a log-normal: the standard deviation of its logarithm.
    [[nodiscard]] double sigma() const;

    bool operator==(const Distribution&) const = default;
};

/// How contenders choose from the pool of names.
struct Pick {
    enum class Shape { Uniform, Zipf, Hot };

    Shape shape = Shape::Uniform;
    double exponent = 1.0;
    /// The first `hot` names get `share` of all picks.
    int hot = 1;
    double share = 0.05;

    bool operator==(const Pick&) const = default;
};

/// A stretch over which the arrival rate moves in a straight line from where it was.
struct Ramp {
    /// Arrivals a second.
    double to = 0;
    Duration over{};

    bool operator==(const Ramp&) const = default;
};

/// After a timeout, a contender lets go of everything, pauses, and starts again on the same names.
struct Retry {
    int times = 0;
    Distribution backoff;

    bool operator==(const Retry&) const = default;
};

/// Which lock is taken, and for how long. Here and in Group, each member is a key of the scenario file, listed in
/// ScenarioKeys.cpp, and has its default.
struct LockUse {
    Locking lock = Locking::Multi;
    /// The kind of the members of a MultiLock or RedLock.
    LockKind member = LockKind::Reentrant;
    /// The first name of the pool. The others count up from the number that it ends in.
    QString key = QStringLiteral("key:0");
    /// The size of the pool. Nothing gives each contender names of its own.
    std::optional<int> keys = 16;
    Pick pick;
    int take = 3;
    /// With this, a MultiLock's size is drawn evenly from here up to `take`.
    std::optional<int> leastTake;
    Order order = Order::Random;
    /// The work before any inner lock is taken.
    Distribution hold{.value = 10ms};
    /// A fixed lease, or `endlessLease`. Nothing leaves it to the watchdog.
    std::optional<Milliseconds> lease;
    std::optional<Milliseconds> wait;

    /// At most.
    [[nodiscard]] int namesTaken() const { return lock == Locking::Multi ? take : 1; }
    [[nodiscard]] double meanNamesTaken() const;
    /// The kind of each single lock that it takes, if those are Redisson's.
    [[nodiscard]] std::optional<LockKind> kind() const;
    [[nodiscard]] bool hasRecipe() const { return lock > Locking::None; }
    [[nodiscard]] bool usesRedis() const { return lock != Locking::None && lock != Locking::LocalMutex; }
    /// Whether a key of its may be left with no expiry.
    [[nodiscard]] bool mayNeverExpire() const;
    /// Whether two contenders can each hold a member that the other wants.
    [[nodiscard]] bool isUnsorted() const { return order != Order::Sorted && namesTaken() > 1 && keys; }

    bool operator==(const LockUse&) const = default;
};

/// Contenders that all behave alike, and the outermost lock that they take.
struct Group : LockUse {
    QString name;
    int clients = 4;
    int threads = 4;
    Profile profile = Profile::Redisson;
    /// Taken in order while the earlier ones are held. All together count as one acquisition.
    std::vector<LockUse> inner;
    std::optional<Retry> retry;
    Thresholds thresholds;
    Distribution think;
    /// Before the group's first acquisition.
    Duration delay{};
    /// An earlier group's name. `delay` then counts from that group's first grant.
    QString follows;
    /// After this many, a client has done its work. Nothing goes on to the end of the run.
    std::optional<int> iterations;
    /// How often a holder takes its lock again while it holds it.
    int reenter = 0;
    /// The most unlocks in an iteration. Nothing gives one for each time that the lock was taken.
    std::optional<int> unlocks;

    Milliseconds watchdog = 30s;

    /// Arrivals a second for the whole group. Nothing makes each contender start again when it is done.
    std::optional<double> rate;
    Arrivals arrivals = Arrivals::Poisson;
    /// One after another, from `rate` at the group's start. The last rate then stays.
    std::vector<Ramp> ramp;

    /// A scheduled job: it fires once in every client, at the group's start and then this often.
    std::optional<Duration> every;
    /// How late each client fires.
    Distribution skew;

    [[nodiscard]] int contenders() const { return clients * threads; }
    /// Whether work arrives whether or not earlier work is done.
    [[nodiscard]] bool isOpen() const { return rate.has_value(); }
    /// The locks of its flow: itself at depth 0, and then the inner ones.
    [[nodiscard]] size_t depth() const { return 1 + inner.size(); }
    [[nodiscard]] const LockUse& useAt(size_t level) const { return level == 0 ? *this : inner[level - 1]; }
    [[nodiscard]] bool takesAny(const std::function<bool(const LockUse&)>& test) const;
    [[nodiscard]] int poolSize(size_t level = 0) const;
    /// The steps that a contender has passed on reaching one. Where its lock leaves no gap for a step, that coincides
    /// with its neighbour.
    [[nodiscard]] std::vector<IterationStep> stepsAt(IterationStep step) const;
    /// For a group with a rate: the arrivals that are expected from the start of the run up to `time`.
    [[nodiscard]] double arrivalsBy(Duration time) const;
    /// For a group with a rate: the highest that it reaches from the start of the run up to `time`.
    [[nodiscard]] double peakRateBy(Duration time) const;

    bool operator==(const Group&) const = default;
};

/// `lease = "never"`: the lock has no expiry at all. Only on a sandbox.
inline constexpr Milliseconds endlessLease = Milliseconds::max();

/// A load test, as a plain value: what the form edits and the file holds.
struct Scenario {
    /// A seed that is left to chance is below this, and so easy to type again.
    static constexpr quint32 drawnSeeds = 1'000'000'000;

    QString name;
    Duration duration = 10s;
    Duration warmup{};
    Duration rtt{};
    /// Nothing draws one for each run.
    std::optional<qint64> seed;
    /// Of the sandbox that the run starts. A server that it is given is taken as it is.
    SandboxTopology topology = SandboxTopology::Single;
    /// How many units each name guards. Nothing never runs out.
    std::optional<int> stock;
    /// The run ends, and fails, when contenders have waited this long with nobody inside.
    std::optional<Duration> stall;
    std::vector<Group> groups;
    std::vector<Fault> faults;
    Thresholds thresholds;
    /// Of the groups with that profile.
    RedissonSettings redisson;
    /// A run on a server that it did not start ends when that has answered slower than `stopLatency` for `stopAfter`.
    Duration stopLatency = 1s;
    Duration stopAfter = 5s;

    [[nodiscard]] Duration length() const { return warmup + duration; }
    [[nodiscard]] int clients() const;
    [[nodiscard]] int contenders() const;
    [[nodiscard]] bool has(Fault::Kind kind) const;
    [[nodiscard]] bool has(const analysis::ContenderId& contender) const;
    /// Whether its contenders can run out of work before the time is up.
    [[nodiscard]] bool isFinite() const;
    [[nodiscard]] bool takesAny(const std::function<bool(const LockUse&)>& test) const;
    /// Whether it states what a run must meet: a threshold, or a rate to carry.
    [[nodiscard]] bool hasCriteria() const;
    /// Whether a fault affects a node, so that the run needs a sandbox of its own.
    [[nodiscard]] bool harmsNodes() const;
    /// The index of the group with that name, if there is one.
    [[nodiscard]] std::optional<size_t> groupNamed(const QString& groupName) const;
    /// The index of the group that a fault affects, if there is such a group.
    [[nodiscard]] std::optional<size_t> groupOf(const Fault& fault) const;

    bool operator==(const Scenario&) const = default;
};

} // namespace lockscope::load

#pragma once

#include "lockscope/base/Time.h"
#include "lockscope/base/text/Names.h"

#include <QList>

// Every moment here counts from the start of the run, warm-up included. Locks are named without the run's prefix.
namespace lockscope::load {

struct Scenario;

/// All three count from 0. Clients are numbered within their group, and alike in every shard.
struct ContenderId {
    int group = 0;
    int client = 0;
    int thread = 0;

    [[nodiscard]] bool sharesClientWith(const ContenderId& other) const
    {
        return group == other.group && client == other.client;
    }
    [[nodiscard]] bool isIn(const Scenario& scenario) const;
    auto operator<=>(const ContenderId&) const = default;
};

/// A moment that plots point out.
struct TimelineMark {
    enum class Kind {
        Pause,
        Crash,
        Forget,
        SlowWork,
        WorkError,
        LinkCut,
        LinkDelay,
        NodeStop,
        NodeRestart,
        ForcedFailover, ///< The fault.
        Failover,       ///< A primary was seen to be replaced, for whatever reason.
        ForcedRelease,
        LeaseLost,
    };

    Kind kind;
    Duration at;
    /// Of what lasts. It is no later than the planned end of the run.
    std::optional<Duration> until;
    /// The contender that it befell, with its whole client if it is a pause, a crash or a link's.
    std::optional<ContenderId> who;

    bool operator==(const TimelineMark&) const = default;
};
inline constexpr Names<TimelineMark::Kind, 13> markNames{{{TimelineMark::Kind::Pause, "pause"},
                                                          {TimelineMark::Kind::Crash, "crash"},
                                                          {TimelineMark::Kind::Forget, "forget"},
                                                          {TimelineMark::Kind::SlowWork, "slow-work"},
                                                          {TimelineMark::Kind::WorkError, "work-error"},
                                                          {TimelineMark::Kind::LinkCut, "link-cut"},
                                                          {TimelineMark::Kind::LinkDelay, "link-delay"},
                                                          {TimelineMark::Kind::NodeStop, "node-stop"},
                                                          {TimelineMark::Kind::NodeRestart, "node-restart"},
                                                          {TimelineMark::Kind::ForcedFailover, "forced-failover"},
                                                          {TimelineMark::Kind::Failover, "failover"},
                                                          {TimelineMark::Kind::ForcedRelease, "forced-release"},
                                                          {TimelineMark::Kind::LeaseLost, "lease-lost"}}};

/// How a contender's dealings with a lock ended. `Open` has not, or did with the run.
enum class Ending : quint8 { Open, Released, TimedOut, Failed, RolledBack, Crashed, Forgot };
inline constexpr Names<Ending, 7> endingNames{{{Ending::Open, "open"},
                                               {Ending::Released, "released"},
                                               {Ending::TimedOut, "timed-out"},
                                               {Ending::Failed, "failed"},
                                               {Ending::RolledBack, "rolled-back"},
                                               {Ending::Crashed, "crashed"},
                                               {Ending::Forgot, "forgot"}}};

/// A stretch of time that a contender spent on one lock.
struct Span {
    enum class Kind : quint8 {
        Waiting,   ///< Only in findings.
        Gathering, ///< It has this member of a MultiLock, and waits for another.
        Holding,
        Reading,
        WaitCycle, ///< Only in lanes: the lock was part of one.
    };

    Kind kind = Kind::Holding;
    ContenderId who;
    Duration from{};
    Duration to{};
    /// Above 1, it stands for that many short spans of a lane, of which `who` had the first.
    qint64 count = 1;
    /// The sum of the lengths of the spans that it stands for.
    Duration busy{};

    bool operator==(const Span&) const = default;
};
inline constexpr Names<Span::Kind, 5> spanNames{{{Span::Kind::Waiting, "waiting"},
                                                 {Span::Kind::Gathering, "gathering"},
                                                 {Span::Kind::Holding, "holding"},
                                                 {Span::Kind::Reading, "reading"},
                                                 {Span::Kind::WaitCycle, "wait-cycle"}}};

/// Who had one lock, and when.
struct Lane {
    QString lock;
    /// Nothing is known from before this. A lane that a finding opened begins a little before it.
    Duration since{};
    /// By their start. They overlap where holders did.
    QList<Span> spans;

    bool operator==(const Lane&) const = default;
};

/// One contender's try for one lock, from asking to letting go. Each round of a MultiLock is a try of its own.
struct Turn {
    ContenderId who;
    QString lock;
    bool shared = false;
    Duration asked{};
    /// When it got this member of a MultiLock, if it then had to wait for another.
    std::optional<Duration> gathered;
    /// When it entered the critical section.
    std::optional<Duration> entered;
    std::optional<Duration> leaseLost;
    Duration ended{};
    Ending ending = Ending::Open;
    std::optional<qint64> token;

    /// Waiting, gathering, and holding or reading, as far as it came.
    [[nodiscard]] QList<Span> spans() const;

    bool operator==(const Turn&) const = default;
};

/// Something that the checker saw, with the evidence.
struct Finding {
    enum class Kind {
        Overlap,        ///< It entered while a rival was inside.
        LostUpdate,     ///< Its write to the stock undid `amount` sales of others.
        Oversale,       ///< Its sale took the sales `amount` beyond the stock.
        ForeignRelease, ///< Its release deleted the lock of another, who is named after it if known.
        TokenOrder,     ///< It was granted the token `amount` when `bound` had been seen already.
        LostLease,      ///< Its lock expired or was removed before its release.
        LeakedLock,     ///< The lock was still held after the run. `at` is when its holder left, if that is known.
        Starvation, ///< In a wait that had `lasted` so long, others got the lock `amount` times, among `bound` waiters.
        WaitCycle,  ///< Each contender had the lock at its own index, and waited for the next. It `lasted` so long.
    };

    Kind kind = Kind::Overlap;
    Duration at{};
    QStringList locks;
    /// First the one that the kind speaks of; after it, in an overlap, those who were inside. A leak may have none.
    QList<ContenderId> contenders;
    qint64 amount = 0;
    qint64 bound = 0;
    std::optional<Duration> lasted;
    bool afterForcedRelease = false;
    /// The rival was in another shard, and so is not in the timeline.
    bool acrossShards = false;

    /// The timeline: the turns of those contenders and of the nearest other holders, by their start.
    QList<Turn> turns;
    /// The faults that befell their clients, or the server, in that time.
    QList<TimelineMark> marks;

    /// Whether its kind fails a run.
    [[nodiscard]] bool isViolation() const { return kind <= Kind::TokenOrder; }

    bool operator==(const Finding&) const = default;
};
inline constexpr Names<Finding::Kind, 9> findingNames{{{Finding::Kind::Overlap, "overlap"},
                                                       {Finding::Kind::LostUpdate, "lost-update"},
                                                       {Finding::Kind::Oversale, "oversale"},
                                                       {Finding::Kind::ForeignRelease, "foreign-release"},
                                                       {Finding::Kind::TokenOrder, "token-order"},
                                                       {Finding::Kind::LostLease, "lost-lease"},
                                                       {Finding::Kind::LeakedLock, "leaked-lock"},
                                                       {Finding::Kind::Starvation, "starvation"},
                                                       {Finding::Kind::WaitCycle, "wait-cycle"}}};

void sortByTime(std::vector<Finding>& findings);

} // namespace lockscope::load

#pragma once

#include "lockscope/base/Time.h"
#include "lockscope/base/text/Names.h"

#include <QList>

// Every moment here counts from the start of the run, warm-up included. Locks are named without the run's prefix.
namespace lockscope::analysis {

/// The index of a lock among those of a run.
using LockId = int;

/// All three count from 0. Clients are numbered within their group, and alike in every shard.
struct ContenderId {
    int group = 0;
    int client = 0;
    int thread = 0;

    [[nodiscard]] bool sharesClientWith(const ContenderId& other) const
    {
        return group == other.group && client == other.client;
    }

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
    /// Set for what lasts. It is no later than the planned end of the run.
    std::optional<Duration> until;
    /// The affected contender. A pause, a crash or a link fault affects its whole client.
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

/// How an attempt ended. `Open` has not, or did with the run.
enum class AttemptEnd : quint8 { Open, Released, TimedOut, Failed, RolledBack, Crashed, Forgot };
inline constexpr Names<AttemptEnd, 7> endingNames{{{AttemptEnd::Open, "open"},
                                                   {AttemptEnd::Released, "released"},
                                                   {AttemptEnd::TimedOut, "timed-out"},
                                                   {AttemptEnd::Failed, "failed"},
                                                   {AttemptEnd::RolledBack, "rolled-back"},
                                                   {AttemptEnd::Crashed, "crashed"},
                                                   {AttemptEnd::Forgot, "forgot"}}};

/// A stretch of time that a contender spent on one lock.
struct LockSpan {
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

    bool operator==(const LockSpan&) const = default;
};
inline constexpr Names<LockSpan::Kind, 5> spanNames{{{LockSpan::Kind::Waiting, "waiting"},
                                                     {LockSpan::Kind::Gathering, "gathering"},
                                                     {LockSpan::Kind::Holding, "holding"},
                                                     {LockSpan::Kind::Reading, "reading"},
                                                     {LockSpan::Kind::WaitCycle, "wait-cycle"}}};

/// Who had one lock, and when.
struct Lane {
    QString lock;
    /// Nothing is known from before this. A lane that a finding opened begins a little before it.
    Duration since{};
    /// By their start. They overlap where holders did.
    QList<LockSpan> spans;

    bool operator==(const Lane&) const = default;
};

/// One contender's attempt on one lock, from the request to the release. Each round of a MultiLock is an attempt.
struct LockAttempt {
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
    AttemptEnd ending = AttemptEnd::Open;
    std::optional<qint64> token;

    /// Waiting, gathering, and holding or reading, as far as it came.
    [[nodiscard]] QList<LockSpan> spans() const
    {
        QList<LockSpan> all;
        const auto add = [&](LockSpan::Kind kind, Duration from, Duration to) {
            all.push_back({.kind = kind, .who = who, .from = from, .to = to, .busy = to - from});
        };
        add(LockSpan::Kind::Waiting, asked, gathered.value_or(entered.value_or(ended)));
        if (gathered)
            add(LockSpan::Kind::Gathering, *gathered, entered.value_or(ended));
        if (entered)
            add(shared ? LockSpan::Kind::Reading : LockSpan::Kind::Holding, *entered, ended);
        return all;
    }

    bool operator==(const LockAttempt&) const = default;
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

    /// The timeline: the attempts of those contenders and of the nearest other holders, by their start.
    QList<LockAttempt> attempts;
    /// The faults that affected their clients, or the server, in that time.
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

inline void sortByTime(std::vector<Finding>& findings)
{
    std::ranges::sort(findings, {}, [](const Finding& one) { return std::tie(one.at, one.kind, one.locks); });
}

} // namespace lockscope::analysis

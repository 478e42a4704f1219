#pragma once

#include "lockscope/analysis/Finding.h"
#include "lockscope/base/Result.h"

namespace lockscope::load {

/// The points in a contender's iteration after which a fault can be injected. Group::stepsAt() tells which coincide.
enum class IterationStep {
    Set,      ///< Its first key is written: SETNX has yet to be followed by EXPIRE, or a MultiLock has one member.
    Acquired, ///< It has the lock, and is inside its critical section.
    Worked,   ///< It has left the section, and is about to unlock.
    Checked,  ///< It has seen that the key is its own, and is about to delete it.
    Released,
};
inline constexpr Names<IterationStep, 5> stepNames{{{IterationStep::Set, "set"},
                                                    {IterationStep::Acquired, "acquired"},
                                                    {IterationStep::Worked, "worked"},
                                                    {IterationStep::Checked, "checked"},
                                                    {IterationStep::Released, "released"}}};

/// A fault of a node, or of the client of one of a group's holders: the present one, or else the next.
struct Fault {
    enum class Kind {
        Pause,    ///< The client freezes, watchdog included, and stays in its critical sections.
        Crash,    ///< It leaves them and releases nothing.
        Forget,   ///< One holder never unlocks, and its watchdog goes on.
        Slow,     ///< One holder takes longer, while the rest of its client runs on.
        Error,    ///< One holder's work throws, and sells nothing.
        Cut,      ///< The client's link is broken, while its holders work on.
        Delay,    ///< Its link is slow.
        Stop,     ///< A node is killed.
        Restart,  ///< A node is killed, and comes back empty.
        Failover, ///< A primary is killed, and a replica that lacks its last writes takes over.
    };

    Kind kind = Kind::Pause;
    /// From the start of the run, warm-up included.
    Duration at{};
    std::optional<Duration> every;
    /// A group's name. Empty means the first group.
    QString group;
    /// The file's `for`: until the client, link or node is back. Nothing means the rest of the run, but no time for a
    /// restart.
    std::optional<Duration> lasting;
    /// From `at` on, it waits for one of the group's contenders to get this far.
    std::optional<IterationStep> after;
    /// It ends sooner when a rival for the same lock gets this far.
    std::optional<IterationStep> until;
    /// What a slow link adds to each round trip: `delay`, and from nothing up to `jitter` more.
    std::optional<Duration> delay;
    std::optional<Duration> jitter;
    /// A primary, counted from 0. Nothing means the one that has the group's first name.
    std::optional<int> node;

    [[nodiscard]] bool targetsNode() const { return kind >= Kind::Stop; }
    [[nodiscard]] bool altersTheUnlock() const { return kind == Kind::Forget || kind == Kind::Error; }

    bool operator==(const Fault&) const = default;
};

inline constexpr Names<Fault::Kind, 10> faultNames{{{Fault::Kind::Pause, "pause"},
                                                    {Fault::Kind::Crash, "crash"},
                                                    {Fault::Kind::Forget, "forget"},
                                                    {Fault::Kind::Slow, "slow"},
                                                    {Fault::Kind::Error, "error"},
                                                    {Fault::Kind::Cut, "cut"},
                                                    {Fault::Kind::Delay, "delay"},
                                                    {Fault::Kind::Stop, "stop"},
                                                    {Fault::Kind::Restart, "restart"},
                                                    {Fault::Kind::Failover, "failover"}}};

/// How a kind of fault is shown. The classes in `load/faults` carry it out.
struct FaultKindInfo {
    Fault::Kind kind;
    /// What a run records when the fault is injected.
    analysis::TimelineMark::Kind mark;
    QString label;
    QString effect;
    /// Whether the window offers it during a run.
    bool hasButton = true;
};

[[nodiscard]] QList<FaultKindInfo> faultKinds();
[[nodiscard]] FaultKindInfo infoOf(Fault::Kind kind);

} // namespace lockscope::load

#pragma once

#include "lockscope/base/Names.h"
#include "lockscope/base/Time.h"

namespace lockscope::load {

/// The points in a contender's turn after which a fault can strike.
enum class Step {
    Acquired, ///< It has the lock, and is inside its critical section.
    Worked,   ///< It has left the section, and is about to unlock.
    Released,
};
inline constexpr Names<Step, 3> stepNames{
    {{Step::Acquired, "acquired"}, {Step::Worked, "worked"}, {Step::Released, "released"}}};

/// Something that befalls a node, or the client of one of a group's holders: the present one, or else the next.
struct Fault {
    enum class Kind {
        Pause,    ///< The client freezes, watchdog included, and stays in its critical sections.
        Crash,    ///< It leaves them and releases nothing.
        Forget,   ///< One holder never unlocks, and its watchdog goes on.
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
    std::optional<Step> after;
    /// What a slow link adds to each round trip: `delay`, and from nothing up to `jitter` more.
    std::optional<Duration> delay;
    std::optional<Duration> jitter;
    /// A primary, counted from 0. Nothing means the one that has the group's first name.
    std::optional<int> node;

    [[nodiscard]] bool befallsNode() const { return kind >= Kind::Stop; }

    /// Whether a key of the file means anything for its kind.
    [[nodiscard]] bool takes(QStringView key) const
    {
        if (key == u"delay" || key == u"jitter")
            return kind == Kind::Delay;
        if (key == u"node")
            return befallsNode();
        return key != u"for" || kind != Kind::Forget;
    }

    bool operator==(const Fault&) const = default;
};

inline constexpr Names<Fault::Kind, 8> faultNames{{{Fault::Kind::Pause, "pause"},
                                                   {Fault::Kind::Crash, "crash"},
                                                   {Fault::Kind::Forget, "forget"},
                                                   {Fault::Kind::Cut, "cut"},
                                                   {Fault::Kind::Delay, "delay"},
                                                   {Fault::Kind::Stop, "stop"},
                                                   {Fault::Kind::Restart, "restart"},
                                                   {Fault::Kind::Failover, "failover"}}};

} // namespace lockscope::load

#pragma once

#include "lockscope/base/Time.h"

#include <QList>

namespace lockscope::inspect {

/// The steps by which the deadline of one hold has moved on, and whether a watchdog is behind them. A re-entry between
/// two looks moves the deadline just as a renewal does.
class Renewals {
public:
    struct Step {
        Duration length;
        /// What the look after it found.
        Milliseconds ttl;
        /// It is as long as a watchdog on this lease would make it.
        bool isOnTime = false;
        /// The look before saw no move, so this is the holder's rhythm and not ours.
        bool followedStillness = false;
    };

    /// One that follows a break in our watching may stand for several.
    void add(const Step& step, bool mayBeSeveral);
    /// Something other than a watchdog is known to move the deadline too.
    void noteOtherCause() { m_hasOtherCause = true; }

    [[nodiscard]] int count() const { return m_count; }
    /// The usual step. Empty before the first.
    [[nodiscard]] std::optional<Duration> period() const;
    [[nodiscard]] Milliseconds longestTtl() const;
    [[nodiscard]] bool showWatchdog() const;
    [[nodiscard]] bool mayBeReentries() const { return m_count == 0 || (m_hasOtherCause && !showWatchdog()); }
    /// The longest that a live watchdog on this lease should leave between two steps.
    [[nodiscard]] Duration longestPause(Duration lease) const;

private:
    [[nodiscard]] bool areSteady() const;

    QList<Step> m_recent;
    Duration m_longestStep{};
    int m_count = 0;
    int m_onTime = 0;
    bool m_hasOtherCause = false;
};

} // namespace lockscope::inspect

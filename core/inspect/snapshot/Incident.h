#pragma once

#include "lockscope/base/Time.h"
#include "lockscope/base/text/Names.h"

#include <QByteArray>
#include <QList>

namespace lockscope::inspect {

/// A time in which one lock was stuck, or the server could not be seen. Times are epoch milliseconds.
struct Incident {
    enum class State {
        Open,
        Over,
        Unwatched, ///< The watch ended first.
    };
    static constexpr Names<State, 3> stateNames{
        {{State::Open, "open"}, {State::Over, "over"}, {State::Unwatched, "unwatched"}}};

    /// A change in the problem or its holder, or more waiters than before.
    struct Step {
        qint64 timeMs = 0;
        /// TrackedLock::problem(), or why the server cannot be seen.
        QString problem;
        QByteArray owner;
        qint64 waiting = 0;

        bool operator==(const Step&) const = default;
    };

    /// Empty for the server.
    std::optional<QByteArray> name;
    State state = State::Open;
    qint64 fromMs = 0;
    /// The last moment at which it was seen to go on.
    qint64 toMs = 0;
    /// When the stuck hold began, at the latest.
    qint64 heldSinceMs = 0;
    /// Oldest first. There is at least one.
    QList<Step> steps;

    [[nodiscard]] bool isOver() const { return state == State::Over; }
    [[nodiscard]] Milliseconds length() const { return Milliseconds(toMs - fromMs); }
    bool operator==(const Incident&) const = default;
};

} // namespace lockscope::inspect

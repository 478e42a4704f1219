#pragma once

#include "lockscope/locks/engine/SingleLock.h"
#include "lockscope/locks/engine/Tenure.h"

#include <QVarLengthArray>

namespace lockscope::engine {

/// One owner's dealings with one lock, from its first try to its last release or the loss of its lease.
class Hold : public Tenure, public std::enable_shared_from_this<Hold> {
public:
    /// One acquisition. A re-entry adds another.
    struct Level {
        Milliseconds lease;
        /// Once a level is kept alive by the watchdog, so is every level inside it.
        bool isRenewed;
        TimePoint validUntil;
    };

    Hold(Session& session, std::shared_ptr<const SingleLock> itsLock, Owner itsOwner, const QByteArray& holder);

    [[nodiscard]] qsizetype count() const { return m_levels.size(); }
    [[nodiscard]] bool isHeld() const { return !m_levels.isEmpty(); }
    [[nodiscard]] bool isRenewed() const { return isHeld() && lastLevel().isRenewed; }
    /// Whether somebody has the Turn.
    [[nodiscard]] bool isBusy() const { return m_busy; }
    /// Whether it is still to be granted, which can take any time.
    [[nodiscard]] bool isContending() const { return since == TimePoint(); }

    [[nodiscard]] const Level& lastLevel() const { return m_levels.back(); }
    [[nodiscard]] Level nextLevel(std::optional<Milliseconds> lease) const;

    /// Adds a level, or replaces the last, as the server has confirmed.
    void setLevel(qsizetype count, Level level);
    void dropLevel();
    void noteRenewal(TimePoint validUntil);
    /// For when a command that would have shortened the lease may run.
    void distrustAfter(TimePoint moment);

    /// From here on it is not held, whatever the server answers.
    void startRelease();
    void finishRelease() { endByRelease(); }
    void markLost() { endByLoss(); }

    const std::shared_ptr<const SingleLock> lock;
    const Owner owner;
    /// `UUID:THREAD`, and a suffix for a writer.
    const QByteArray field;
    TimePoint since;
    /// How long it may hold up a fair lock's queue. Zero if it does not queue.
    Milliseconds patience{};
    AsyncEvent turnEnded;
    /// The watchdog came by while it was busy.
    bool isRenewalDue = false;
    /// The server may have a longer lease than we know of.
    bool isInDoubt = false;

private:
    friend class Turn;

    void watchExpiry(TimePoint moment);

    bool m_busy = false;
    Session& m_session;
    QVarLengthArray<Level, 1> m_levels;
    /// Null until it is granted.
    std::unique_ptr<Timer> m_expiry;
};

/// The right to send a command for a hold. There is one at a time, so the client always knows the count.
class Turn {
public:
    explicit Turn(std::shared_ptr<Hold> hold);
    ~Turn() { end(); }
    Turn(Turn&& other) noexcept = default;
    Turn(const Turn&) = delete;
    Turn& operator=(const Turn&) = delete;
    Turn& operator=(Turn&&) = delete;

    [[nodiscard]] const std::shared_ptr<Hold>& hold() const { return m_hold; }
    void end();

private:
    std::shared_ptr<Hold> m_hold;
};

} // namespace lockscope::engine

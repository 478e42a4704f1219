#pragma once

#include "lockscope/locks/engine/LeaseState.h"
#include "lockscope/locks/engine/SingleLock.h"

namespace lockscope::engine {

/// What a client knows of one owner and one lock, from its first try to its last release or the loss of its lease.
///
/// It is valid until the earlier of two moments: the latest that the server has confirmed, and the latest that one of
/// its entries asked for. No command shortens the TTL, so the first holds whatever arrives late.
class Hold : public LeaseState, public std::enable_shared_from_this<Hold> {
public:
    enum class State : quint8 { Acquiring, Held, Releasing, Over };

    /// One request that was granted. A re-entry adds another.
    struct Entry {
        qint64 request;
        Milliseconds lease;
        LeaseTime end;
        /// Which MultiLock or RedLock it is a part of, or 0.
        size_t group = 0;
        bool isRenewed;
        bool isGuarded;
    };

    using LeaseState::markLost;

    Hold(ClientContext& context, std::shared_ptr<const SingleLock> itsLock, Owner itsOwner, QByteArray itsField);

    [[nodiscard]] State state() const { return m_state; }
    /// Whether somebody has the CommandSlot.
    [[nodiscard]] bool isBusy() const { return m_isBusy; }
    [[nodiscard]] qsizetype count() const { return std::ssize(m_entries); }
    [[nodiscard]] bool isRenewed() const;

    /// Inside an entry that the watchdog renews, a request's own lease does not count.
    [[nodiscard]] Milliseconds leaseFor(const Request& request) const;
    /// Until when a lease that was asked for at that moment is certain to last.
    [[nodiscard]] static LeaseTime endOf(LeaseTime askedAt, Milliseconds lease, bool allowsForDrift);

    [[nodiscard]] Entry* findEntry(qint64 request);
    /// Of a MultiLock or RedLock, or of none. It prefers one that no guard will undo.
    [[nodiscard]] const Entry* latestEntry(size_t group) const;
    /// That of the lease, or with none the group's latest. A plain unlock with no entry of its own takes any other.
    [[nodiscard]] const Entry* entryToUndo(const Lease* lease, size_t group);

    /// The server has granted the request, with the lease that it was asked for at that moment.
    void enter(const Request& request, LeaseTime askedAt, Milliseconds lease);
    /// The server has lengthened the TTL to at least this.
    void confirm(LeaseTime askedAt, Milliseconds lease);
    /// Before a command that may shorten the TTL to this.
    void distrustBeyond(LeaseTime askedAt, Milliseconds lease);
    /// Lets an entry's lease run from now.
    void restart(Entry& entry);
    /// Without its last entry it is Releasing, whatever the server answers.
    void removeEntry(qint64 request);
    [[nodiscard]] Entry& lastEntry() { return m_entries.back(); }
    /// With the cause, if it was lost.
    void end(const std::optional<Error>& loss);

    const std::shared_ptr<const SingleLock> lock;
    const Owner owner;
    /// `UUID:THREAD`, and a suffix for a writer.
    const QByteArray field;
    TimePoint grantedAt;
    /// How long it may hold up a fair lock's queue. Zero if it does not queue.
    Milliseconds waitTimeout{};
    AsyncEvent becameIdle;
    /// Null unless the last renewal failed.
    std::unique_ptr<Error> renewalError;
    /// Its grant was slow or another command has followed, so the server may keep it for longer than the client counts
    /// on.
    bool mayLastLonger = false;
    /// It ended because the server did not have it.
    bool isGone = false;

private:
    friend class CommandSlot;

    void updateEnd();

    State m_state = State::Acquiring;
    bool m_isBusy = false;
    bool m_allowsForDrift = false;
    ClientContext& m_context;
    LeaseTime m_confirmedUntil;
    std::vector<Entry> m_entries;
    /// Null until it is granted.
    std::unique_ptr<Timer> m_expiry;
};

/// The right to send a command that takes, counts or releases a hold. There is one for each hold, so such commands
/// cannot overtake each other. Renewals need none.
class CommandSlot {
public:
    explicit CommandSlot(std::shared_ptr<Hold> hold);
    ~CommandSlot() { free(); }
    CommandSlot(CommandSlot&& other) noexcept = default;
    CommandSlot(const CommandSlot&) = delete;
    CommandSlot& operator=(const CommandSlot&) = delete;
    CommandSlot& operator=(CommandSlot&&) = delete;

    [[nodiscard]] const std::shared_ptr<Hold>& hold() const { return m_hold; }
    /// A hold that has not been granted ends with this.
    void free();

private:
    std::shared_ptr<Hold> m_hold;
};

} // namespace lockscope::engine

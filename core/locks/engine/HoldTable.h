#pragma once

#include "lockscope/locks/engine/Hold.h"

#include <QHashFunctions>

#include <unordered_set>

namespace lockscope::engine {

/// The holds of one client's owners, and what becomes of one that goes wrong.
class HoldTable {
public:
    explicit HoldTable(ClientContext& context);

    [[nodiscard]] std::shared_ptr<Hold> find(Owner owner, Side side, const QByteArray& name) const;
    /// The owner's hold of this lock, or else its hold of the other side if that is being released.
    [[nodiscard]] std::shared_ptr<Hold> inTheWayOf(Owner owner, const SingleLock& lock) const;
    [[nodiscard]] std::vector<std::shared_ptr<Hold>> held() const;

    /// How the owner is spelled in Redis for a hold that starts now.
    [[nodiscard]] QByteArray fieldFor(Owner owner, const SingleLock& lock) const;
    [[nodiscard]] CommandSlot open(std::shared_ptr<const SingleLock> lock, Owner owner, const QByteArray& field);
    void remove(const Hold& hold);

    /// Ends a hold that is held or being released, and tells its holder.
    void lose(const std::shared_ptr<Hold>& hold, const Error& cause);
    /// The server has answered that it does not have it.
    void noteGone(const std::shared_ptr<Hold>& hold);
    /// Its time is up by our own clock.
    void expire(const std::shared_ptr<Hold>& hold);
    /// Loses and gives back all that an owner holds.
    void abandon(Owner owner);

    enum class Doubt {
        None,
        /// A command that takes the lock had no reply, and may yet arrive.
        LateGrant,
    };
    /// Removes whatever the server may have of a hold that is over, as soon as the server can be reached.
    void giveBack(const std::shared_ptr<Hold>& hold, Doubt doubt = Doubt::None);

private:
    /// It borrows the name.
    struct Key {
        qint64 owner;
        Side side;
        QByteArrayView name;

        bool operator==(const Key&) const = default;
    };
    /// Hashes and compares holds and keys alike, so that a set needs no key beside each hold.
    struct ByKey {
        using is_transparent = void; // NOLINT(readability-identifier-naming): the standard library's

        static Key keyOf(const Key& key) { return key; }
        static Key keyOf(const Hold& hold) { return {hold.owner.id(), hold.lock->traits.side, hold.lock->name}; }
        static Key keyOf(const std::shared_ptr<Hold>& hold) { return keyOf(*hold); }

        size_t operator()(const auto& one) const { return qHashMulti(0, keyOf(one).owner, keyOf(one).name); }
        bool operator()(const auto& one, const auto& other) const { return keyOf(one) == keyOf(other); }
    };

    /// Part of every thread number. It moves on whenever a command may still arrive for a hold that is over, so that
    /// such a command cannot touch a later one.
    [[nodiscard]] qint64 epoch() const;
    Task<> releaseUntilAnswered(std::shared_ptr<Hold> hold, TimePoint lastArrival);

    ClientContext& m_context;
    std::unordered_set<std::shared_ptr<Hold>, ByKey, ByKey> m_holds;
    qint64 m_givenBack = 0;
};

} // namespace lockscope::engine

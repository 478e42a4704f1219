#pragma once

#include "lockscope/locks/engine/Hold.h"

#include <QHashFunctions>

#include <unordered_map>
#include <unordered_set>

namespace lockscope::engine {

/// What the owners of one client hold or are trying to take, and what becomes of a hold that goes wrong.
class Holds {
public:
    explicit Holds(Session& session);

    [[nodiscard]] std::shared_ptr<Hold> find(Owner owner, const SingleLock& lock) const;
    [[nodiscard]] std::vector<std::shared_ptr<Hold>> held() const;

    /// A writer that reads cannot take a fresh thread number, so an earlier read hold must be cleaned up first.
    [[nodiscard]] bool awaitsCleanUp(Owner owner, const SingleLock& lock) const;
    [[nodiscard]] bool alsoReads(const Hold& hold) const;

    /// How the owner is spelled in Redis for a hold that starts now.
    [[nodiscard]] QByteArray holderFor(Owner owner, const SingleLock& lock) const;
    /// Starts a hold. It is forgotten if its turn ends with nothing held.
    [[nodiscard]] Turn open(std::shared_ptr<const SingleLock> lock, Owner owner, const QByteArray& holder);
    void forget(const Hold& hold);

    void setLevel(const std::shared_ptr<Hold>& hold, qsizetype count, const Hold::Level& level);

    /// The server no longer has it.
    void lose(const std::shared_ptr<Hold>& hold);
    /// Its time is up by our own clock.
    void expire(const std::shared_ptr<Hold>& hold);
    void reportLoss(Hold& hold);

    /// Removes whatever the server may have of a hold that is over, as soon as the server can be reached.
    void giveBack(const std::shared_ptr<Hold>& hold);

    AsyncEvent cleanUpEnded;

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
        static Key keyOf(const Hold& hold) { return {hold.owner.id(), hold.lock->side(), hold.lock->name}; }
        static Key keyOf(const std::shared_ptr<Hold>& hold) { return keyOf(*hold); }

        size_t operator()(const auto& one) const { return qHashMulti(0, keyOf(one).owner, keyOf(one).name); }
        bool operator()(const auto& one, const auto& other) const { return keyOf(one) == keyOf(other); }
    };

    Task<> releaseUntilAnswered(std::shared_ptr<Hold> hold);

    Session& m_session;
    std::unordered_set<std::shared_ptr<Hold>, ByKey, ByKey> m_holds;
    /// How many are under way for each owner and lock.
    std::unordered_map<std::shared_ptr<Hold>, int, ByKey, ByKey> m_cleanUps;
    /// Part of every thread number. It moves on whenever a command may still be under way for a hold that is over, so
    /// that such a command cannot touch a later one.
    qint64 m_era = 0;
};

} // namespace lockscope::engine

#pragma once

#include "lockscope/base/Result.h"
#include "lockscope/base/Time.h"
#include "lockscope/locks/LockName.h"

#include <memory>
#include <optional>
#include <stop_token>
#include <vector>

namespace lockscope {

namespace engine {
class LeaseState;
}

/// A std::stop_token that is safe in braces inside `co_await`. There GCC 12 copies each member's bytes, and destroys
/// both copies; so only the one that was constructed lets go of the token.
class StopToken : public std::stop_token {
public:
    StopToken() = default;
    StopToken(std::stop_token token) noexcept
        : std::stop_token(std::move(token))
    {
    }
    StopToken(const StopToken& other) noexcept
        : std::stop_token(other)
    {
    }
    StopToken& operator=(StopToken other) noexcept
    {
        swap(other);
        return *this;
    }
    ~StopToken()
    {
        if (m_constructedAt != this)
            std::construct_at<std::stop_token>(this);
    }

private:
    const StopToken* m_constructedAt = this;
};

/// What an acquisition asks for.
struct Terms {
    /// Left out: as long as it takes. Zero: one try.
    std::optional<Milliseconds> wait;
    /// Left out: the watchdog renews the lock until it is unlocked. Given: it ends then, from 1 ms to a year.
    std::optional<Milliseconds> lease;
    /// Ends the wait with ErrorCode::Cancelled, from any thread. A grant that crosses the stop is given back.
    StopToken stop;
};

struct FencingToken {
    QByteArray name;
    qint64 value;

    bool operator==(const FencingToken&) const = default;
};

/// What a holder knows of a lock that it was granted. Dropping it does not unlock. Safe to read from any thread.
class Lease {
public:
    /// One that is lost.
    Lease();
    Lease(std::shared_ptr<engine::LeaseState> state, qint64 request, std::vector<FencingToken> tokens, bool waited);

    /// The fencing token. Of a MultiLock, it is that of the first fenced member as they were given.
    [[nodiscard]] std::optional<qint64> token() const;
    /// That of a MultiLock's member.
    [[nodiscard]] std::optional<qint64> token(const LockName& member) const;
    /// Those of all fenced members, as they were given. A RedLock has one for the whole.
    [[nodiscard]] std::vector<FencingToken> tokens() const;
    /// Whether the lock was busy at first.
    [[nodiscard]] bool waited() const { return m_waited != 0; }

    /// Until when the server cannot have let it expire, counted from before the request. Renewals move it on, and a
    /// sleep of this machine moves it back, so ask again for each comparison with now().
    [[nodiscard]] TimePoint validUntil() const;
    /// Stopped when the lock is found to be gone, when validUntil() passes, or when its client closes while it is held.
    /// Its callbacks must not destroy the client. Unlock even then, to free what is left of a MultiLock or RedLock.
    [[nodiscard]] std::stop_token lostToken() const;
    /// It reads the clock, so it is right even before the client's thread has stopped the token.
    [[nodiscard]] bool isLost() const;
    /// Why it is lost, if it is.
    [[nodiscard]] std::optional<Error> lossCause() const;

private:
    friend class engine::LeaseState;

    // Small, since every frame that awaits a lock has room for one.
    std::shared_ptr<engine::LeaseState> m_state;
    std::shared_ptr<const std::vector<FencingToken>> m_tokens;
    quint64 m_request : 63;
    quint64 m_waited : 1;
};

/// A lease, or nothing if the lock stayed busy for the whole wait. After an error the lock is not held: if the server
/// granted it and the reply was lost, it is released as soon as the server can be reached, and is never renewed.
using Attempt = Result<std::optional<Lease>>;

} // namespace lockscope

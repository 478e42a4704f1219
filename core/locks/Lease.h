#pragma once

#include "lockscope/base/Result.h"
#include "lockscope/base/Time.h"

#include <memory>
#include <optional>
#include <stop_token>

namespace lockscope {

namespace engine {
class Tenure;
}

/// What an acquisition asks for.
struct Terms {
    /// Left out: as long as it takes. Zero: one try.
    std::optional<Milliseconds> wait;
    /// Left out: the watchdog renews the lock until it is unlocked. Given: it ends then, from 1 ms to a year.
    std::optional<Milliseconds> lease;
    /// Ends the wait with ErrorCode::Cancelled, from any thread. A grant that crosses the stop is given back.
    std::stop_token stop;
};

/// What a holder knows of a lock that it was granted. Dropping it does not unlock. Safe to read from any thread.
class Lease {
public:
    /// One that is lost.
    Lease();
    Lease(std::shared_ptr<engine::Tenure> tenure, std::optional<qint64> token, bool waited);

    /// The fencing token. Of several fenced members, it is that of the first.
    [[nodiscard]] std::optional<qint64> token() const { return m_hasToken ? std::optional(m_token) : std::nullopt; }
    /// Whether the lock was busy at first.
    [[nodiscard]] bool waited() const { return m_waited; }

    /// Until when the server cannot have let it expire, counted from before the request. Renewals move it on.
    [[nodiscard]] TimePoint validUntil() const;
    /// Stopped when the lock is found to be gone, when validUntil() passes, or when its client closes while it is held.
    /// Its callbacks must not destroy the client. Unlock even then, to free what is left of a MultiLock or RedLock.
    [[nodiscard]] std::stop_token lostToken() const;
    [[nodiscard]] bool isLost() const { return lostToken().stop_requested(); }

private:
    friend class engine::Tenure;

    std::shared_ptr<engine::Tenure> m_tenure;
    /// No optional, which would make every frame that awaits a lock larger.
    qint64 m_token;
    bool m_hasToken;
    bool m_waited;
};

/// A lease, or nothing if the lock stayed busy for the whole wait. After an error the lock is not held: if the server
/// granted it unheard, it is released as soon as the server can be reached, and is never renewed.
using Attempt = Result<std::optional<Lease>>;

} // namespace lockscope

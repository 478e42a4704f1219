#pragma once

#include "lockscope/base/Result.h"
#include "lockscope/base/Time.h"

namespace lockscope::engine {

/// Decides whether an acquisition goes on after an error: only if it was already waiting, and only for so long.
class OutageBudget {
public:
    /// The client backs off further between its attempts to connect.
    static constexpr auto pause = 20ms;

    OutageBudget(Milliseconds limit, TimePoint deadline)
        : m_limit(limit)
        , m_deadline(deadline)
    {
    }

    /// The lock was found busy, so the next error starts a new outage.
    void noteWaiting()
    {
        m_isWaiting = true;
        m_givesUpAt = never;
    }
    [[nodiscard]] bool isWaiting() const { return m_isWaiting; }

    [[nodiscard]] bool outlasts(const Error& error)
    {
        if (m_givesUpAt == never)
            m_givesUpAt = std::min(m_deadline, deadlineAfter(m_limit));
        return m_isWaiting && isOutage(error) && now() < m_givesUpAt;
    }

private:
    Milliseconds m_limit;
    TimePoint m_deadline;
    bool m_isWaiting = false;
    TimePoint m_givesUpAt = never;
};

} // namespace lockscope::engine

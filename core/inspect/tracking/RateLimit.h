#pragma once

#include "lockscope/base/Time.h"

namespace lockscope::inspect {

/// Allows so many things in each second.
class RateLimit {
public:
    explicit RateLimit(int perSecond)
        : m_perSecond(perSecond)
    {
    }

    [[nodiscard]] int perSecond() const { return m_perSecond; }
    /// Of the second that is being counted.
    [[nodiscard]] int count() const { return m_count; }
    [[nodiscard]] Duration elapsed() const { return now() - (m_secondEndsAt - 1s); }

    /// Counts one, and yields whether it is within the limit.
    [[nodiscard]] bool admit()
    {
        if (const auto moment = now(); moment >= m_secondEndsAt) {
            m_secondEndsAt = moment + 1s;
            m_count = 0;
        }
        return ++m_count <= m_perSecond;
    }

private:
    int m_perSecond;
    int m_count = 0;
    TimePoint m_secondEndsAt;
};

} // namespace lockscope::inspect

#pragma once

#include "lockscope/analysis/Metrics.h"
#include "lockscope/load/result/RunResult.h"

namespace lockscope::testing {

/// Metrics that are fed events of a test's making, at moments of its choice.
class EventFeed {
public:
    using Event = analysis::LockEvent;

    explicit EventFeed(const load::Scenario& scenario, std::optional<load::Shard> shard = {})
        : m_blank{.scenario = scenario, .prefix = "run:", .shard = std::move(shard)}
        , m_keys(scenario, m_blank.prefix)
        , m_metrics(load::workloadOf(m_blank, m_keys), 1)
    {
        m_metrics.begin(m_start);
    }

    void add(Duration at, Event event)
    {
        event.at = m_start + at;
        m_metrics.consume({&event, 1});
    }

    void ask(Duration at, analysis::ContenderId who, analysis::LockId lockId)
    {
        const bool isShared = m_blank.scenario.groups[who.group].kind() == LockKind::Read;
        add(at, {.kind = Event::Kind::Asked, .isShared = isShared, .who = who, .lockId = lockId});
    }

    void enter(Duration at, analysis::ContenderId who, Duration wait)
    {
        add(at, {.kind = Event::Kind::Acquired, .who = who, .span = wait});
        add(at, {.kind = Event::Kind::Entered, .who = who});
    }

    void leave(Duration at, analysis::ContenderId who, Duration hold)
    {
        add(at, {.kind = Event::Kind::Left, .ending = analysis::AttemptEnd::Released, .who = who, .span = hold});
    }

    void iteration(Duration at, analysis::ContenderId who, analysis::LockId lockId, Duration wait, Duration hold)
    {
        ask(at, who, lockId);
        enter(at + wait, who, wait);
        leave(at + wait + hold, who, hold);
    }

    [[nodiscard]] analysis::Metrics& metrics() { return m_metrics; }
    [[nodiscard]] load::RunResult result()
    {
        auto result = m_blank;
        static_cast<analysis::Measurements&>(result) = m_metrics.upTo(m_start + m_blank.scenario.length());
        return result;
    }

private:
    TimePoint m_start = now();
    load::RunResult m_blank;
    load::engine::KeySpace m_keys;
    analysis::Metrics m_metrics;
};

} // namespace lockscope::testing

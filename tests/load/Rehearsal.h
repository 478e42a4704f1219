#pragma once

#include "lockscope/load/analysis/Metrics.h"

namespace lockscope::testing {

/// Metrics that are fed events of a test's making, at moments of its choice.
class Rehearsal {
public:
    using Event = load::engine::LockEvent;

    explicit Rehearsal(const load::Scenario& scenario, std::optional<load::Shard> shard = {})
        : m_keys(scenario, "run:")
        , m_metrics({.scenario = scenario, .prefix = "run:", .shard = std::move(shard)}, m_keys, 1)
    {
        m_metrics.begin(m_start);
    }

    void add(Duration at, Event event)
    {
        event.at = m_start + at;
        m_metrics.consume({&event, 1});
    }

    void ask(Duration at, load::ContenderId who, load::engine::Slot slot)
    {
        add(at, {.kind = Event::Kind::Asked, .who = who, .slot = slot});
    }

    void enter(Duration at, load::ContenderId who, Duration wait)
    {
        add(at, {.kind = Event::Kind::Acquired, .who = who, .span = wait});
        add(at, {.kind = Event::Kind::Entered, .who = who});
    }

    void leave(Duration at, load::ContenderId who, Duration hold)
    {
        add(at, {.kind = Event::Kind::Left, .ending = load::Ending::Released, .who = who, .span = hold});
    }

    void turn(Duration at, load::ContenderId who, load::engine::Slot slot, Duration wait, Duration hold)
    {
        ask(at, who, slot);
        enter(at + wait, who, wait);
        leave(at + wait + hold, who, hold);
    }

    [[nodiscard]] load::engine::Metrics& metrics() { return m_metrics; }
    [[nodiscard]] load::RunResult result() { return m_metrics.upTo(m_start + m_metrics.scenario().length()); }

private:
    TimePoint m_start = now();
    load::engine::KeySpace m_keys;
    load::engine::Metrics m_metrics;
};

} // namespace lockscope::testing

#include "lockscope/inspect/monitoring/Prometheus.h"

#include "lockscope/base/text/Escaping.h"
#include "lockscope/inspect/snapshot/Ranking.h"

#include <span>

namespace lockscope::inspect {

namespace {

/// Each name is a time series, and an incident must not make thousands.
constexpr size_t mostNamedProblems = 50;

class Exposition {
public:
    explicit Exposition(const QString& server)
        : m_server(label("server", server))
    {
    }

    static QString label(const QString& name, QString value)
    {
        return name + R"(=")" + value.replace('\\', R"(\\)").replace('"', R"(\")").replace('\n', R"(\n)") + '"';
    }

    Exposition& gauge(const QString& name, const QString& help) { return begin(name, help, "gauge"); }
    Exposition& counter(const QString& name, const QString& help) { return begin(name, help, "counter"); }

    template <typename Number>
    void sample(Number value, QStringList labels = {})
    {
        labels.prepend(m_server);
        m_text +=
            m_metric + '{' + labels.join(',') + "} " + QString::number(static_cast<double>(value), 'g', 15) + '\n';
    }

    [[nodiscard]] QByteArray bytes() const { return m_text.toUtf8(); }

private:
    Exposition& begin(const QString& name, const QString& help, const char* type)
    {
        m_metric = "lockscope_" + name;
        m_text += QString("# HELP %1 %2\n# TYPE %1 %3\n").arg(m_metric, help, type);
        return *this;
    }

    QString m_server;
    QString m_metric;
    QString m_text;
};

void exposeLocks(Exposition& out, const Snapshot& last)
{
    const auto locks = certainLocks(last);
    const auto counts = countsOf(locks);
    out.gauge("locks", "Locks by verdict, at the end of the check.");
    for (const auto& [verdict, name] : verdictNames) {
        if (verdict != Verdict::Free && verdict != Verdict::Deadlocked)
            out.sample(counts.of(verdict), {Exposition::label("verdict", name)});
    }
    if (last.status.channelError)
        return;

    Duration longest{};
    qint64 waiting = 0;
    for (const auto& lock : locks) {
        if (!lock->isHeldOnPurpose)
            longest = std::max(longest, lock->history.blockedFor().value_or(0s));
        waiting += lock->state().waitingCount().value_or(0);
    }
    out.gauge("locks_with_waiters", "Locks that someone waits for.").sample(counts.withWaiters);
    out.gauge("waiters", "Waiting clients and queued threads, summed over the locks.").sample(waiting);
    out.gauge("longest_blocked_seconds", "The longest that one holder was seen to keep others waiting.")
        .sample(toSeconds(longest));
    out.gauge("stranded_locks", "Names that nobody holds while clients wait for them.").sample(last.stranded.size());
}

void exposePatterns(Exposition& out, const QList<PatternFigures>& patterns)
{
    using Figures = const PatternFigures&;
    const auto each = [&](const auto& valueOf) {
        for (const auto& figures : patterns) {
            if (const std::optional<double> value = valueOf(figures))
                out.sample(*value, {Exposition::label(
                                       "pattern", figures.pattern.isEmpty() ? "(other)" : escaped(figures.pattern))});
        }
    };
    out.gauge("pattern_locks", "Locks that are held, by name pattern.");
    each([](Figures figures) { return figures.held; });
    out.gauge("pattern_stuck_locks", "Locks that are stuck, by name pattern.");
    each([](Figures figures) { return figures.stuck; });
    out.gauge("pattern_waiters", "Waiting clients and queued threads, by name pattern.");
    each([](Figures figures) { return figures.waiting; });
    out.gauge("pattern_contention_ratio", "The share of sampled holds that had a waiter, in the last 30 s.");
    each([](Figures figures) { return figures.contention; });
    out.gauge("pattern_longest_blocked_seconds", "The longest that a present holder has kept others waiting.");
    each([](Figures figures) {
        return figures.waiting ? std::optional(toSeconds(figures.longestBlocked)) : std::nullopt;
    });
    out.counter("pattern_releases_total", "Holds that were seen to end, by name pattern.");
    each([](Figures figures) { return figures.releases; });
    out.gauge("pattern_releases_counted", "0 where holds end unannounced, so that their count is a lower bound.");
    each([](Figures figures) { return figures.isCounted; });
}

} // namespace

QByteArray toPrometheus(const QString& server, const WatchFigures& watch, const Snapshot& last, bool isComplete)
{
    Exposition out(server);
    if (watch.isRecording)
        out.gauge("recording_up", "Whether the last write of the recording worked.").sample(*watch.isRecording);
    out.counter("incidents_total", "Times that a lock became stuck, by its first problem.");
    for (const auto& [verdict, name] : verdictNames) {
        if (needsAttention(verdict) && verdict != Verdict::Deadlocked)
            out.sample(watch.incidents.value(name), {Exposition::label("problem", name)});
    }
    out.sample(watch.incidents.value("blocked"), {Exposition::label("problem", "blocked")});
    if (!isComplete)
        return out.bytes();
    out.gauge("stuck_locks", "Locks that are stuck now.").sample(last.overview.of(LockHealth::Stuck));
    out.gauge("sees_all", "0 if keys are skipped, locks turn over too fast to list, or waiters cannot be seen.")
        .sample(last.overview.isComplete);
    exposePatterns(out, last.patterns);
    return out.bytes();
}

QByteArray toPrometheus(const QString& server, const HealthCheck& check, const Snapshot& last, bool isComplete)
{
    Exposition out(server);
    out.gauge("up", "Whether every node could be scanned and watched.").sample(isComplete);
    out.gauge("check_timestamp_seconds", "When the check ended.").sample(epochMsAt(now()) / 1000);
    // Their alerts must not clear because a node has gone out of sight.
    if (!isComplete && !check.isOpenEnded())
        return out.bytes();

    const auto problems = check.problems();
    out.gauge("problem", "The first 50 locks that fail the check.");
    for (const auto& problem : std::span(problems).first(std::min(problems.size(), mostNamedProblems))) {
        out.sample(1, {Exposition::label("name", escaped(problem.lock->state().name)),
                       Exposition::label("problem", problem.name())});
    }
    if (!isComplete)
        return out.bytes();

    out.gauge("problems", "Locks that fail the check.").sample(problems.size());
    exposeLocks(out, last);
    out.gauge("observation_too_short", "Problems that cannot show within --observe.");
    for (const auto& spot : check.blindSpots())
        out.sample(1, {Exposition::label("problem", spot.problem)});
    return out.bytes();
}

} // namespace lockscope::inspect

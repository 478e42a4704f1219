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

    Exposition& gauge(const QString& name, const QString& help)
    {
        m_metric = "lockscope_" + name;
        m_text += QString("# HELP %1 %2\n# TYPE %1 gauge\n").arg(m_metric, help);
        return *this;
    }

    template <typename Number>
    void sample(Number value, QStringList labels = {})
    {
        labels.prepend(m_server);
        m_text +=
            m_metric + '{' + labels.join(',') + "} " + QString::number(static_cast<double>(value), 'g', 15) + '\n';
    }

    [[nodiscard]] QByteArray bytes() const { return m_text.toUtf8(); }

private:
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
        longest = std::max(longest, lock->history.blockedFor().value_or(0s));
        waiting += lock->state().waitingCount().value_or(0);
    }
    out.gauge("locks_with_waiters", "Locks that someone waits for.").sample(counts.withWaiters);
    out.gauge("waiters", "Waiting clients and queued threads, summed over the locks.").sample(waiting);
    out.gauge("longest_blocked_seconds", "The longest that one holder was seen to keep others waiting.")
        .sample(toSeconds(longest));
    out.gauge("stranded_locks", "Names that nobody holds while clients wait for them.").sample(last.stranded.size());
}

} // namespace

QByteArray toPrometheus(const QString& server, const HealthCheck& check, const Snapshot& last, bool isComplete)
{
    Exposition out(server);
    out.gauge("up", "Whether every node could be scanned and watched.").sample(isComplete);
    out.gauge("check_timestamp_seconds", "When the check ended.").sample(epochMsAt(now()) / 1000);
    if (!isComplete)
        return out.bytes();

    const auto problems = check.problems();
    out.gauge("problems", "Locks that fail the check.").sample(problems.size());
    exposeLocks(out, last);
    out.gauge("problem", "The first 50 locks that fail the check.");
    for (const auto& problem : std::span(problems).first(std::min(problems.size(), mostNamedProblems))) {
        out.sample(1, {Exposition::label("name", escaped(problem.lock->state().name)),
                       Exposition::label("problem", problem.name())});
    }
    out.gauge("observation_too_short", "Problems that cannot show within --observe.");
    for (const auto& spot : check.blindSpots())
        out.sample(1, {Exposition::label("problem", spot.problem)});
    return out.bytes();
}

} // namespace lockscope::inspect

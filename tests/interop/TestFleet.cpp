#include "interop/Fleet.h"
#include "lockscope/base/text/Units.h"
#include "lockscope/inspect/monitoring/HealthCheck.h"
#include "lockscope/inspect/tracking/Inspector.h"

namespace lockscope::testing {

/// The truth of what was staged, and what the inspector made of it.
class Scorecard {
public:
    struct Incident {
        IncidentKind kind;
        QString version;
        TimePoint stagedAt = now();
        std::optional<TimePoint> begunAt;
        std::optional<TimePoint> foundAt;
        bool isOver = false;
    };

    std::map<QByteArray, Incident> incidents;
    /// By lock and problem.
    QMap<QString, QString> falseAlarms;
    QSet<QByteArray> healthyLocks;

    void observe(const inspect::Snapshot& snapshot, const inspect::CheckRules& rules)
    {
        inspect::HealthCheck check(rules);
        check.observe(snapshot);
        for (const auto& lock : snapshot.locks) {
            if (!incidentOf(lock->state().name))
                healthyLocks << lock->state().name;
        }
        for (const auto& problem : check.problems()) {
            const auto& name = problem.lock->state().name;
            auto* incident = incidentOf(name);
            const bool isBlocked =
                incident != nullptr && problem.blocksTooLong && incident->kind.problem == QString("blocked");
            if (isBlocked || (incident != nullptr && problem.name() == incident->kind.problem))
                incident->foundAt = incident->foundAt.value_or(now());
            else if (!incident || (!incident->foundAt && !incident->isOver && !isAlsoTrue(*incident, problem)))
                falseAlarms.insert(name + ' ' + problem.name(), problem.evidence());
        }
    }

    [[nodiscard]] qsizetype underWay() const
    {
        return std::ranges::count(incidents, false, [](const auto& entry) { return entry.second.isOver; });
    }

    /// One line for each that was missed, or flagged before it began.
    [[nodiscard]] QStringList mistakes() const
    {
        QStringList lines;
        for (const auto& [name, incident] : incidents) {
            if (!incident.foundAt || !incident.begunAt || *incident.foundAt < *incident.begunAt - 1s) {
                lines << QString("%1 (%2, %3) %4")
                             .arg(name, incident.kind.name, incident.version,
                                  incident.begunAt ? "was missed or flagged early" : "never began");
            }
        }
        for (const auto [alarm, evidence] : falseAlarms.asKeyValueRange())
            lines << "false alarm: " + alarm + ": " + evidence;
        return lines;
    }

    void printTimes() const
    {
        for (const auto& kind : incidentKinds) {
            QList<Duration> times;
            for (const auto& [name, incident] : incidents) {
                if (incident.kind.name == QString(kind.name) && incident.foundAt && incident.begunAt)
                    times << std::max(*incident.foundAt - *incident.begunAt, Duration::zero());
            }
            std::ranges::sort(times);
            if (!times.isEmpty()) {
                qInfo("%s: %lld found as %s, after a median of %.1f s and at most %.1f s", kind.name, times.size(),
                      kind.problem, toSeconds(times[times.size() / 2]), toSeconds(times.last()));
            }
        }
        qInfo("%lld healthy locks were listed, and %lld false alarms raised", healthyLocks.size(), falseAlarms.size());
    }

private:
    /// A NameMapper puts a prefix before the name.
    Incident* incidentOf(const QByteArray& lock)
    {
        const auto found = incidents.find(lock.mid(lock.lastIndexOf(':') + 1));
        return found != incidents.end() ? &found->second : nullptr;
    }

    static bool isAlsoTrue(const Incident& incident, const inspect::LockProblem& problem)
    {
        // On a busy machine, a process that is to die holds its lock past the limit first.
        const QByteArray kind = incident.kind.name;
        return (kind.startsWith("leak") || kind.startsWith("dead")) && problem.name() == "long-held";
    }
};

/// Scores the verdicts beside real services. $SEED decides what is staged, where and when. $INCIDENTS is how many on
/// each topology, and $WATCHDOG the services' lease.
class TestFleet : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void findsEveryIncidentAndFlagsNoHealthyLock_data()
    {
        QTest::addColumn<Deployment::Kind>("topology");
        for (const auto& [topology, name] : Deployment::kindNames)
            QTest::newRow(name) << topology;
    }

    void findsEveryIncidentAndFlagsNoHealthyLock()
    {
        QFETCH(const Deployment::Kind, topology);
        const auto count = qEnvironmentVariable("INCIDENTS", "13").toUInt();
        const auto watchdog = parseDuration(qEnvironmentVariable("WATCHDOG", "9s"));
        VERIFY_OK(watchdog);
        QRandomGenerator random(qEnvironmentVariable("SEED", "1").toUInt() + static_cast<quint32>(topology));
        const inspect::CheckRules rules{.blocked = 6s, .verdicts = {.longHeld = *watchdog + 2s}};

        const TestDeployment deployment({.kind = topology, .replicas = topology == Deployment::Kind::Sentinel ? 1 : 0});
        Fleet fleet(deployment, std::chrono::round<Milliseconds>(*watchdog));
        Scorecard score;
        const inspect::Inspector inspector({.server = deployment.server(), .rules = rules.verdicts});
        connect(&inspector, &inspect::Inspector::snapshotTaken, &inspector,
                [&](const auto& snapshot) { score.observe(*snapshot, rules); });

        constexpr int mostAtOnce = 13;
        auto kinds = incidentKinds;
        while (score.incidents.size() < count || score.underWay() > 0) {
            if (const auto number = score.incidents.size(); number < count && score.underWay() < mostAtOnce) {
                if (number % kinds.size() == 0)
                    std::ranges::shuffle(kinds, random);
                const auto& kind = kinds.at(number % kinds.size());
                const QByteArray name = "incident-" + QByteArray::number(qulonglong{number});
                const auto version = fleet.stage(kind, name, random);
                score.incidents.emplace(name, Scorecard::Incident{.kind = kind, .version = version});
            }
            letPass(Milliseconds(random.bounded(100, 900)));
            const auto begun = fleet.takeBegun();
            for (auto& [name, incident] : score.incidents) {
                if (begun.contains(name))
                    incident.begunAt = begun.value(name);
                const bool isDone =
                    (incident.foundAt && incident.begunAt) || now() - incident.stagedAt > 2 * *watchdog + 40s;
                if (isDone && !std::exchange(incident.isOver, true))
                    fleet.end(name);
            }
        }
        score.printTimes();
        QVERIFY2(score.mistakes().isEmpty(), qPrintable(score.mistakes().join('\n')));
        QVERIFY(score.healthyLocks.size() >= 24);
    }
};

LOCKSCOPE_TEST(TestFleet)

} // namespace lockscope::testing

#include "TestFleet.moc"

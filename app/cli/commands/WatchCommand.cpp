#include "cli/commands/Subcommands.h"
#include "cli/options/ObservationOptions.h"
#include "cli/options/StoreOptions.h"
#include "cli/output/EventText.h"
#include "cli/output/MetricsServer.h"
#include "lockscope/base/text/Units.h"
#include "lockscope/inspect/export/Export.h"
#include "lockscope/inspect/history/HistoryStore.h"
#include "lockscope/inspect/monitoring/Monitor.h"
#include "lockscope/inspect/monitoring/WatchMetrics.h"
#include "lockscope/inspect/text/Text.h"
#include "lockscope/inspect/tracking/Tracker.h"

#include <QDateTime>
#include <QFileInfo>
#include <QJsonDocument>

#include <QtMath>

namespace lockscope::cli {

namespace {

/// Prints each warning and limitation on standard error, when it first applies.
class StatusPrinter {
public:
    explicit StatusPrinter(Console& console)
        : m_console(console)
    {
    }

    void update(const inspect::Status& status, const std::optional<Error>& recordingError)
    {
        auto sentences = limitationsOf(status);
        // Counts that rise are left out, or the warning would be printed in every round.
        auto steady = status;
        steady.nodes.evictedKeys = 0;
        steady.interruption.reset();
        if (status.scan.estimateIfBehind)
            m_firstEstimate = m_firstEstimate.value_or(*status.scan.estimateIfBehind);
        steady.scan.estimateIfBehind = m_firstEstimate;
        sentences += warningsOf(steady, now());
        if (const auto trouble = status.error ? status.error : status.gap())
            sentences << trouble->message;
        if (recordingError)
            sentences << Tr::tr("%1 Watching goes on.").arg(recordingError->message);
        using inspect::FeedState;
        if ((status.feed.state == FeedState::Listening && !status.feed.wasDropped())
            || status.feed.state == FeedState::Unavailable)
            sentences << Tr::tr("Source: %1. %2").arg(sourceOf(status.feed), blindSpotsOf(status.feed));
        if (status.scan.completedPasses == 0 && status.scan.timeLeft)
            m_console.showProgress(Tr::tr("Scanning: %1 %").arg(qFloor(status.scan.progress * 100)));
        else
            m_console.clearProgress();

        for (const auto& sentence : std::as_const(sentences)) {
            if (!m_said.contains(sentence))
                m_console.say(sentence);
        }
        m_said = sentences;
    }

private:
    Console& m_console;
    QStringList m_said;
    std::optional<qint64> m_firstEstimate;
};

void sayIncidents(Console& console, const QString& server, const QList<inspect::Incident>& incidents)
{
    constexpr qsizetype mostSaid = 20;
    for (const auto& incident : incidents.mid(0, mostSaid))
        console.say(Tr::tr("%1. %2").arg(titleOf(incident, server), summaryOf(incident)));
    if (incidents.size() > mostSaid)
        console.say(Tr::tr("… and %1 more").arg(formatCount(incidents.size() - mostSaid)));
}

Result<qint64> recordingSize(const QByteArray& text)
{
    auto size = parseSize(QString::fromUtf8(text));
    if (size && *size < inspect::RecordingOptions::smallestSize)
        return fail(ErrorCode::InvalidInput, Tr::tr("A recording needs at least 1MB."));
    return size;
}

QDateTime rulesChangedAt()
{
    return QFileInfo(inspect::RuleTable::userPath()).lastModified();
}

class WatchCommand : public Subcommand {
public:
    explicit WatchCommand(CLI::App& program)
        : Subcommand(program, "watch", Tr::tr("Print what happens to locks as it happens, and store it"))
        , m_server(parser())
    {
        addMatch(parser(), m_options.match);
        app::addDuration(parser(), "--for", m_span, Tr::tr("Stop after this long, and not only at Ctrl+C"));
        app::addFlag(parser(), "--all", m_showsAll,
                     Tr::tr("Also locks that were held already, verdicts that need attention, and interruptions"));
        addLongHeld(parser(), m_options.rules);
        app::addDuration(parser(), "--blocked", m_blocked,
                         Tr::tr("Call a lock stuck once one holder has kept others waiting for this long (30s)"));
        app::addValue(parser(), "--listen", m_listenAddress, ListenAddress::parse,
                      Tr::tr("Serve Prometheus metrics, on loopback unless a host is given"))
            ->type_name("[HOST:]PORT");
        auto* record = app::addText(parser(), "--record", m_recordingPath, Tr::tr("Write a recording, or continue it"))
                           ->type_name("FILE");
        app::addValue(parser(), "--record-limit", m_recordingSize, recordingSize,
                      Tr::tr("Drop its oldest moments to stay within this (1GB)"))
            ->type_name("SIZE")
            ->needs(record);
        app::addFlag(parser(), "--quiet", m_isQuiet, Tr::tr("Print no events, only incidents and warnings"));
        auto* hottest = app::addFlag(parser(), "--hottest", m_showsHottest,
                                     Tr::tr("Print no events, and at the end the locks that were released most often"));
        app::addFlag(parser(), "--no-history", m_storesNothing, Tr::tr("Store nothing in the history"));
        parser()
            .add_option("--feed-budget", m_options.feedBudget,
                        Tr::tr("Drop the live feed past this many messages a second (5000)").toStdString())
            ->check(CLI::Range(1, 100'000));
        offerJson()->description(Tr::tr("Print one JSON object a line").toStdString());
        offerCsv()->needs(hottest);
    }

    Task<Ending> run(Context context) override
    {
        if (const auto prepared = co_await prepare(context); !prepared)
            co_return fail(prepared.error());

        auto& console = context.console;
        // Blocked in a write, we would leave the feed's messages to pile up in the server's memory.
        console.writeInBackground();
        StatusPrinter statusPrinter(console);
        AsyncEvent updates;
        inspect::Tracker tracker(context.scheduler, m_options);
        QObject::connect(&tracker, &inspect::Tracker::updated, &tracker, [&] { updates.notify(); });
        QObject::connect(&tracker, &inspect::Tracker::happened, &tracker,
                         [&](const auto& events) { print(console, events); });
        startMonitor(console, tracker);

        // Once there has been contact, a lost connection is waited out. A service may well start before its server.
        const auto& status = tracker.status();
        const auto cannotConnect = [&] {
            return status.contact == inspect::ConnectionState::Rejected
                || (status.error && !status.refreshedAt && !m_listenAddress);
        };
        const auto end = m_span ? now() + *m_span : never;
        auto wake = Wake::Notified;
        while (wake == Wake::Notified && !console.hasFailed()) {
            const auto deadline = status.refreshedAt || m_listenAddress ? end : never;
            wake = co_await updates.wait(context.scheduler, deadline, context.stop);
            if (cannotConnect())
                break;
            statusPrinter.update(status, m_monitor->recordingError());
        }

        const auto trouble = status.error ? status.error : status.gap();
        const auto storageError = m_monitor->recordingError();
        m_monitor.reset();
        co_await tracker.close();
        if (m_showsHottest && status.refreshedAt)
            printHottest(console, tracker.snapshot().hottest);
        reportSkipped(console);
        while (console.backlog() > 0 && wake != Wake::Stopped)
            wake = co_await sleepFor(context.scheduler, 5ms, context.stop);
        if (wake == Wake::Stopped)
            co_return m_span ? Ending(interrupted()) : Ending(ExitStatus::Done);
        if (const auto error = trouble ? trouble : status.historyError)
            co_return fail(*error);
        if (storageError)
            co_return fail(*storageError);
        co_return ExitStatus::Done;
    }

private:
    Task<Result<>> prepare(Context context)
    {
        m_rulesChangedAt = rulesChangedAt();
        const auto formats = inspect::RuleTable::load();
        if (!formats)
            co_return fail(formats.error());
        const auto server = co_await m_server.open(context, redis::Access::ReadOnly);
        if (!server)
            co_return fail(server.error());

        m_clientNames = loadClientNames(context.console);
        m_options.server = *server;
        m_options.formats = *formats;
        if (!m_storesNothing)
            m_options.historyFile = inspect::HistoryStore::defaultPath();
        m_options.rules.blocked = m_blocked.value_or(m_options.rules.blocked);
        co_return listen(context.console).and_then([this] { return openRecording(); });
    }

    Result<> listen(Console& console)
    {
        if (!m_listenAddress)
            return {};
        m_metrics.emplace(m_options.server.label(), m_options.rules);
        m_metricsServer.setMetrics(m_metrics->observe({}, {}));
        return m_metricsServer.listen(*m_listenAddress).map([&](const ListenAddress& address) {
            console.say(Tr::tr("Serving %1").arg(address.url()));
        });
    }

    Result<> openRecording()
    {
        if (!m_recordingPath)
            return {};
        if (m_recordingPath->isEmpty())
            return fail(ErrorCode::InvalidInput, Tr::tr("--record needs a file name."));
        m_writer = std::make_unique<inspect::RecordingWriter>(
            inspect::RecordingOptions{*m_recordingPath, m_options.server.label(), m_options.match, m_recordingSize});
        return m_writer->open().map_error([](const Error& error) { return Error{ErrorCode::Storage, error.message}; });
    }

    void startMonitor(Console& console, inspect::Tracker& tracker)
    {
        auto* monitor = &m_monitor.emplace(tracker, std::move(m_writer));
        QObject::connect(monitor, &inspect::Monitor::alarmed, monitor,
                         [this, &console](const QList<inspect::Incident>& incidents) {
                             sayIncidents(console, m_options.server.label(), incidents);
                             if (m_metrics)
                                 m_metrics->count(incidents);
                         });
        QObject::connect(monitor, &inspect::Monitor::observed, monitor, [&] { followRules(console, tracker); });
        if (!m_metrics)
            return;
        QObject::connect(monitor, &inspect::Monitor::observed, monitor, [this](const inspect::Snapshot& snapshot) {
            const auto isRecording = m_recordingPath ? std::optional(!m_monitor->recordingError()) : std::nullopt;
            m_metricsServer.setMetrics(m_metrics->observe(snapshot, isRecording));
        });
    }

    void followRules(Console& console, inspect::Tracker& tracker)
    {
        if (const auto changedAt = rulesChangedAt(); changedAt == std::exchange(m_rulesChangedAt, changedAt))
            return;
        if (const auto formats = inspect::RuleTable::load())
            tracker.setFormats(*formats);
        else
            console.say(Tr::tr("%1 Watching goes on.").arg(formats.error().message));
    }

    void print(Console& console, const QList<inspect::ObservedEvent>& events)
    {
        constexpr qsizetype longestBacklog = 16 << 20;
        QStringList lines;
        for (const auto& event : events) {
            const bool isShown =
                !m_showsHottest && !m_isQuiet && (m_showsAll || event.kind <= inspect::EventKind::Gone);
            if (isShown && wantsJson())
                lines << QString::fromUtf8(QJsonDocument(toJson(event)).toJson(QJsonDocument::Compact));
            else if (isShown)
                lines << eventLine(event, m_clientNames);
            else if (event.kind == inspect::EventKind::Interrupted)
                console.say(detailOf(event));
        }
        if (console.backlog() > longestBacklog) {
            m_skipped += lines.size();
        } else if (!lines.isEmpty()) {
            reportSkipped(console);
            console.print(lines.join('\n'));
        }
    }

    void reportSkipped(Console& console)
    {
        if (const auto skipped = std::exchange(m_skipped, 0); skipped > 0)
            console.say(Tr::tr("Events that were not printed, since the output was not being read: %1.")
                            .arg(formatCount(skipped)));
    }

    void printHottest(Console& console, const QList<inspect::HotLock>& locks) const
    {
        if (wantsJson() || wantsCsv())
            console.write(exported(locks, wantsCsv() ? inspect::ExportFormat::Csv : inspect::ExportFormat::Json));
        else
            console.print(locks.isEmpty() ? Tr::tr("No lock was released more than once.") : hottestTable(locks));
    }

    ServerChoice m_server;
    inspect::WatchOptions m_options;
    inspect::ClientNames m_clientNames;
    std::optional<Duration> m_span;
    std::optional<Duration> m_blocked;
    std::optional<ListenAddress> m_listenAddress;
    std::optional<QString> m_recordingPath;
    qint64 m_recordingSize = inspect::RecordingOptions::usualSize;
    std::unique_ptr<inspect::RecordingWriter> m_writer;
    std::optional<inspect::Monitor> m_monitor;
    std::optional<inspect::WatchMetrics> m_metrics;
    MetricsServer m_metricsServer;
    QDateTime m_rulesChangedAt;
    qint64 m_skipped = 0;
    bool m_isQuiet = false;
    bool m_showsAll = false;
    bool m_showsHottest = false;
    bool m_storesNothing = false;
};

} // namespace

std::unique_ptr<Subcommand> makeWatch(CLI::App& program)
{
    return std::make_unique<WatchCommand>(program);
}

} // namespace lockscope::cli

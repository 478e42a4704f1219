#include "ui/locks/trace/Tracing.h"

#include "lockscope/base/text/Escaping.h"
#include "lockscope/base/text/Units.h"
#include "lockscope/trace/HostSearch.h"
#include "lockscope/trace/LiveTrace.h"
#include "lockscope/trace/LogTrace.h"
#include "ui/locks/text/Wording.h"
#include "ui/session/Session.h"
#include "ui/widgets/ConfirmDialog.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/FileChoice.h"
#include "ui/widgets/MessageBar.h"

#include <QAction>
#include <QComboBox>

namespace lockscope::ui {

namespace {

/// The samples that deadlock have a short watchdog.
constexpr Duration sampleTraceLength = 10s;
constexpr std::array<Duration, 4> traceLengths{trace::defaultTraceLength, 10s, 2min, 10min};

QByteArray bytesNamed(const QString& text)
{
    return unescaped(text.toUtf8()).value_or(QByteArray());
}

QList<inspect::DeadlockedLocks> standingIn(const analysis::TraceFacts& facts)
{
    QList<inspect::DeadlockedLocks> all;
    for (const auto& deadlock : facts.deadlocks) {
        auto& locks = all.emplace_back();
        for (qsizetype place = 0; deadlock.isOpen && place < deadlock.names.size(); ++place)
            locks.emplace_back(bytesNamed(deadlock.names[place]),
                               deadlock.owners[(place + 1) % deadlock.owners.size()].toUtf8());
    }
    return all;
}

} // namespace

Tracing::Tracing(Session& session, MessageBar& messages, QWidget* page)
    : QObject(page)
    , m_session(session)
    , m_messages(messages)
    , m_page(page)
    , m_trace(makeAction("trace", "eye", {}, {}, Qt::Key_F9, this))
    , m_openLog(makeAction("openMonitorLog", "open", tr("Open a &MONITOR Log…"), tr("Open a MONITOR log"), {}, this))
{
    m_tick.setInterval(500ms);
    m_tick.callOnTimeout(this, &Tracing::changed);
    connect(m_trace, &QAction::triggered, this, [this] {
        if (m_running)
            m_running->request_stop();
        else
            askToTrace();
    });
    connect(m_openLog, &QAction::triggered, this, [this] {
        chooseFileToOpen(m_page, tr("Open a MONITOR Log"), {tr("MONITOR logs"), {"log", "txt"}}, {},
                         std::bind_front(&Tracing::openLog, this));
    });
    connect(&session, &Session::serverChanged, this, [this] {
        m_serverContext = std::make_unique<QObject>();
        m_running = m_searching = std::nullopt;
        m_latest.reset();
        m_deadlocks.clear();
        showAction();
    });
    showAction();
}

Tracing::~Tracing()
{
    m_session.background().stopListening();
}

void Tracing::showAction()
{
    m_trace->setEnabled(m_session.server().has_value());
    m_trace->setText(m_running ? tr("Stop the T&race") : tr("T&race…"));
    m_trace->setIconText(m_running ? tr("Stop") : tr("Trace…"));
    m_trace->setToolTip(tr("Listen with MONITOR, to find hosts, deadlocks and what the locks cost"));
    m_trace->setIcon(theme::icon(m_running ? "stop" : "eye"));
    m_running ? m_tick.start() : m_tick.stop();
    Q_EMIT changed();
}

void Tracing::askToMonitor(const QString& listening, const std::function<void()>& then,
                           const std::function<void(ConfirmDialog&)>& addFields)
{
    const auto ask = [this, listening, then, addFields](const Result<trace::MonitorCost>& cost) {
        m_trace->setEnabled(true);
        if (!cost)
            return m_messages.say(Tone::Danger, cost.error().message);
        m_messages.clear();
        if (m_session.isSandbox())
            return then();
        auto* dialog =
            named("monitorConsent", new ConfirmDialog(tr("Run MONITOR on this server?"), tr("Run MONITOR"), m_page));
        dialog->addFact(tr("Server"), m_session.place());
        if (addFields)
            addFields(*dialog);
        for (auto tone = Tone::Text; const auto& paragraph : cost->describe(listening))
            dialog->addNote(makeParagraph(paragraph, std::exchange(tone, Tone::Muted)));
        connect(dialog, &QDialog::accepted, m_serverContext.get(), then);
        connect(m_serverContext.get(), &QObject::destroyed, dialog, &QDialog::reject);
        dialog->open();
    };
    m_trace->setEnabled(false);
    m_messages.say(Tone::Accent, tr("Measuring how busy the server is…"));
    m_session.background().listen(
        m_serverContext.get(),
        [server = *m_session.server()](const std::stop_token&) {
            Scheduler scheduler;
            return QCoro::waitFor(trace::estimateTrace(scheduler, server));
        },
        ask);
}

void Tracing::askToTrace()
{
    m_length = m_session.isSandbox() ? sampleTraceLength : trace::defaultTraceLength;
    askToMonitor(
        tr("for that long"), [this] { trace(); },
        [this](ConfirmDialog& dialog) {
            auto* choice = named("traceLength", new QComboBox);
            for (const auto length : traceLengths)
                choice->addItem(briefDuration(length));
            connect(choice, &QComboBox::currentIndexChanged, this,
                    [this](int index) { m_length = traceLengths.at(index); });
            dialog.addField(tr("&For"), choice);
        });
}

void Tracing::trace()
{
    const trace::TraceRequest request{.server = *m_session.server(), .rules = m_session.formats(), .length = m_length};
    const auto listen = [request](const std::stop_token& stop) {
        Scheduler scheduler;
        return QCoro::waitFor(trace::traceServer(scheduler, request, stop));
    };
    m_running =
        m_session.background().listen(m_serverContext.get(), listen, [this](const Result<trace::TraceResult>& traced) {
            m_running.reset();
            if (traced)
                finishTrace(*traced);
            else
                m_messages.say(Tone::Danger, traced.error().message);
            showAction();
        });
    m_startedAt = now();
    showAction();
    Q_EMIT started();
}

void Tracing::finishTrace(trace::TraceResult traced)
{
    m_session.addHosts(trace::hostsOf(traced.facts), !m_session.isSandbox());
    const auto standing = standingIn(traced.facts);
    // One that was cut short has not shown that an earlier deadlock is gone.
    if (traced.facts.isComplete() || !traced.facts.deadlocks.empty())
        m_session.inspector()->setDeadlocks(standing);
    m_latest = std::make_shared<const load::RunResult>(
        load::resultOfTrace(std::move(traced.measurements), std::move(traced.facts), m_session.server()->label()));
    m_deadlocks = report::TraceText(*m_latest).deadlocks();
    Q_EMIT finished(*m_latest, true);
    if (!standing.isEmpty() && !standing.first().isEmpty())
        Q_EMIT deadlockFound(standing.first().first().first);
}

void Tracing::openLog(const QString& path)
{
    const auto read = [path, rules = m_session.formats()](const std::stop_token& stop) {
        return trace::traceFiles({path}, rules, {}, stop);
    };
    auto stop = m_session.background().listen(this, read, [this, path](const Result<trace::TraceResult>& traced) {
        if (!traced)
            return m_messages.say(Tone::Danger, traced.error().message);
        m_messages.clear();
        m_session.addHosts(trace::hostsOf(traced->facts), true);
        Q_EMIT finished(load::resultOfTrace(traced->measurements, traced->facts, trace::labelOfLogs({path})), false);
    });
    m_messages.say(Tone::Accent, tr("Reading %1…").arg(trace::labelOfLogs({path})),
                   {tr("Stop"), [stop]() mutable { stop.request_stop(); }});
}

void Tracing::findHost(const inspect::LockPointer& lock, const inspect::Holder& holder)
{
    const auto query =
        trace::hostQueryFor(*m_session.server(), m_session.formats(), *lock, holder, m_session.clientNames().hosts());
    const auto search = [query](const std::stop_token& stop) {
        Scheduler scheduler;
        return QCoro::waitFor(trace::findHost(scheduler, query, stop));
    };
    const auto tell = [this, client = holder.client(),
                       name = shownName(query.lock)](const Result<trace::HostFinding>& finding) {
        if (!finding && finding.error().code == ErrorCode::Cancelled)
            return;
        if (!finding)
            return m_messages.say(Tone::Danger, finding.error().message);
        if (finding->wasHeard)
            m_session.addHosts({{client, *finding->host}}, !m_session.isSandbox());
        m_messages.say(finding->host ? Tone::Accent : Tone::Warning,
                       tr("The holder of %1: %2").arg(name, finding->describe()));
    };
    askToMonitor(trace::hostSearchListening(), [this, search, tell, name = shownName(query.lock)] {
        if (m_searching)
            m_searching->request_stop();
        m_searching = m_session.background().listen(m_serverContext.get(), search, tell);
        m_messages.say(Tone::Accent, tr("Waiting for the next renewal of %1…").arg(name),
                       {tr("Stop"), [this] {
                            if (m_searching)
                                m_searching->request_stop();
                            m_messages.clear();
                        }});
    });
}

QString Tracing::progress() const
{
    if (!m_running)
        return {};
    const auto left = std::chrono::ceil<std::chrono::seconds>(std::max<Duration>(m_length - (now() - m_startedAt), 1s));
    return tr("Tracing: %1 left").arg(briefDuration(left));
}

const report::DeadlockText* Tracing::deadlockOn(const QByteArray& name) const
{
    const auto found = std::ranges::find_if(m_deadlocks, [text = escaped(name)](const report::DeadlockText& deadlock) {
        return deadlock.isOpen && deadlock.drawing.locks.contains(text);
    });
    return found != m_deadlocks.end() ? &*found : nullptr;
}

} // namespace lockscope::ui

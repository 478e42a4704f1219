#include "ui/shell/StatusBar.h"

#include "lockscope/base/text/Units.h"
#include "ui/session/Session.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/ElidedLabel.h"

#include <QAction>
#include <QLocale>
#include <QProgressBar>

namespace lockscope::ui {

using inspect::ScanPhase;

namespace {

QString describeLoad(const inspect::Status& status)
{
    const auto share = QLocale().toString(100 * status.serverShare, 'f', 1);
    const auto form =
        status.slowdown >= 1.5
            ? StatusBar::tr("lockscope sends %1 commands/s, reduced for a slow server · about %2 % of a core")
            : StatusBar::tr("lockscope sends %1 commands/s · about %2 % of a core");
    return form.arg(formatCount(std::llround(status.commandsPerSecond)), share);
}

QString describeProgress(const inspect::ScanStatus& scan)
{
    const auto percent = QString::number(static_cast<int>(scan.progress * 100));
    if (!scan.timeLeft)
        return StatusBar::tr("Scanning: %1 %").arg(percent);
    const auto left = formatDuration(std::chrono::ceil<std::chrono::seconds>(*scan.timeLeft));
    return StatusBar::tr("Scanning: %1 %, about %2 left").arg(percent, left);
}

} // namespace

StatusBar::StatusBar(Session& session)
    : m_session(session)
    , m_toggleScan(named("toggleScan", new QAction(this)))
    , m_age(named("age", new ElidedLabel(TextStyle::Caption, Tone::Muted)))
    , m_loadTest(makeLabel(tr("A load test is running"), TextStyle::Caption, Tone::Accent))
    , m_scan(named("scan", makeLabel({}, TextStyle::Caption, Tone::Muted)))
    , m_progress(new QProgressBar)
    , m_commands(named("ownLoad", makeLabel({}, TextStyle::Caption, Tone::Muted)))
{
    setSizeGripEnabled(false);
    setContentsMargins(theme::gap, 0, theme::gap, 0);
    m_toggleScan->setShortcut(QKeySequence::Refresh);
    m_progress->setAccessibleName(tr("Progress of the scan"));
    m_progress->setTextVisible(false);
    m_progress->setFixedWidth(10 * theme::gap);
    m_loadTest->setContentsMargins(0, 0, 2 * theme::gap, 0);
    m_commands->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    theme::keepScaled(this, [this] {
        m_commands->setMinimumWidth(
            m_commands->fontMetrics().horizontalAdvance(describeLoad({.commandsPerSecond = 10'000})));
    });
    m_commands->setToolTip(plainToolTip(tr("The commands that watching sends, and an estimate of the server's time "
                                           "that they take. A load test is not counted.")));

    auto* scanButton = new QToolButton;
    scanButton->setDefaultAction(m_toggleScan);
    setTextStyle(scanButton, TextStyle::Caption);

    addWidget(m_age, 1);
    for (auto* widget : std::initializer_list<QWidget*>{m_loadTest, m_scan, m_progress, scanButton, m_commands})
        addPermanentWidget(widget);
    m_loadTest->hide();

    connect(m_toggleScan, &QAction::triggered, this, [this] {
        if (m_session.snapshot()->status.scan.phase == ScanPhase::Stopped)
            m_session.inspector()->startScan();
        else
            m_session.inspector()->stopScan();
    });
}

void StatusBar::setLoadTestRunning(bool isRunning)
{
    m_loadTest->setVisible(isRunning);
}

void StatusBar::refresh()
{
    const auto status = m_session.snapshot()->status;
    const auto server = m_session.server();
    const auto health = m_session.health();

    if (m_session.isPast() && !server) {
        m_age->setText(tr("A recording. No server is connected."));
    } else if (m_session.isPast()) {
        m_age->setText(tr("The Locks page shows the past. %1 is still being watched.").arg(server->label()));
    } else if (!server) {
        m_age->setText(tr("No server"));
    } else if (!status.refreshedAt) {
        m_age->setText(tr("%1 · no data yet").arg(server->label()));
    } else if (const auto age = now() - *status.refreshedAt; health == Session::Health::Stale) {
        m_age->setText(tr("%1 · stale: last read %2 ago").arg(server->label(), formatDuration(age)));
    } else if (status.gap()) {
        m_age->setText(tr("%1 · partial: some locks cannot be read").arg(server->label()));
    } else {
        const auto oldest = std::max(age, now() - status.oldestReadAt.value_or(*status.refreshedAt));
        const auto seconds = std::chrono::ceil<std::chrono::seconds>(oldest).count();
        m_age->setText(tr("%1 · live: all read in the last %2 s").arg(server->label(), QString::number(seconds)));
    }
    setTone(m_age, health == Session::Health::Stale ? Tone::Danger : Tone::Muted);

    const bool isLive = health == Session::Health::Live;
    m_commands->setText(isLive ? describeLoad(status) : QString());
    showScan();
}

void StatusBar::showScan()
{
    const auto scan = m_session.snapshot()->status.scan;
    const bool isLive = m_session.health() == Session::Health::Live;
    const bool isStopped = scan.phase == ScanPhase::Stopped;
    const bool isFirstPass = isLive && !isStopped && scan.completedPasses == 0;

    m_toggleScan->setEnabled(isLive);
    m_toggleScan->setText(isStopped ? tr("Start &Scan") : tr("Stop &Scan"));
    m_toggleScan->setIconText(isStopped ? tr("Start scan") : tr("Stop scan"));
    m_toggleScan->setToolTip(m_toggleScan->iconText());
    m_progress->setVisible(isFirstPass);
    m_progress->setValue(qRound(scan.progress * 100));

    if (!isLive)
        m_scan->clear();
    else if (isStopped)
        m_scan->setText(tr("Scan stopped: new locks appear only if they have waiters"));
    else if (scan.error)
        m_scan->setText(tr("The last scan was incomplete"));
    else if (isFirstPass)
        m_scan->setText(describeProgress(scan));
    else
        m_scan->setText(tr("All keys scanned, and watching for more"));
    setTone(m_scan, isStopped || scan.error ? Tone::Warning : Tone::Muted);
}

} // namespace lockscope::ui

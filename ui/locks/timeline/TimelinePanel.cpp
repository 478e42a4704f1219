#include "ui/locks/timeline/TimelinePanel.h"

#include "lockscope/base/text/Escaping.h"
#include "lockscope/base/text/Units.h"
#include "ui/locks/text/Wording.h"
#include "ui/locks/timeline/TimelineView.h"
#include "ui/session/Playback.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/ElidedLabel.h"
#include "ui/widgets/FileChoice.h"

#include <QAbstractItemView>
#include <QAction>
#include <QComboBox>
#include <QFileInfo>
#include <QPushButton>

namespace lockscope::ui {

namespace {

QString lineFor(const inspect::Incident& incident)
{
    const auto length = briefDuration(inspect::toDuration(incident.length()));
    QStringList parts{timeCell(incident.fromMs, u"MM-dd HH:mm:ss").text};
    if (incident.name)
        parts << shownName(incident.name->left(100)) << inspect::labelOfProblem(incident.steps.last().problem);
    else
        parts << Tr::tr("The server could not be seen");
    return (parts << (incident.isOver() ? length : Tr::tr("at least %1").arg(length))).join(QStringLiteral(" · "));
}

} // namespace

TimelinePanel::TimelinePanel(Playback& playback)
    : m_playback(playback)
    , m_toggle(makeAction("showTimeline", "clock", tr("Ti&meline"), tr("Timeline"), Qt::Key_F4, this))
    , m_open(makeAction("openRecording", "open", tr("Open Re&cording…"), {}, {}, this))
    , m_moment(named("moment", new Badge))
    , m_source(named("recordingSource", new ElidedLabel(TextStyle::Caption, Tone::Muted)))
    , m_incidentChoice(named("incidents", new QComboBox))
    , m_goLive(named("goLive", new QPushButton))
{
    setProperty("look", "card");
    m_toggle->setCheckable(true);
    m_toggle->setIconVisibleInMenu(false);
    m_incidentChoice->setAccessibleName(tr("Incidents"));
    m_incidentChoice->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_incidentChoice->setMinimumContentsLength(20);
    m_incidentChoice->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);

    auto* row = makeLayout<QHBoxLayout>();
    row->addWidget(m_moment);
    row->addWidget(m_source, 1);
    row->addWidget(m_incidentChoice, 1);
    row->addWidget(m_goLive);
    auto* column = makeLayout<QVBoxLayout>(this, theme::gap, theme::gap / 2);
    column->addLayout(row);
    column->addWidget(named("timeline", new TimelineView(playback)));
    hide();

    connect(m_toggle, &QAction::toggled, this, [this](bool isShown) {
        setVisible(isShown);
        if (!isShown)
            m_playback.goLive();
    });
    connect(m_open, &QAction::triggered, this, [this] {
        chooseFileToOpen(window(), tr("Open a recording"), {tr("Recordings"), {"sqlite", "db"}}, {},
                         [this](const QString& path) { m_playback.open(path); });
    });
    connect(m_goLive, &QPushButton::clicked, &playback, &Playback::goLive);
    connect(m_incidentChoice, &QComboBox::activated, this, &TimelinePanel::goToIncident);
    connect(&playback, &Playback::moved, this, &TimelinePanel::showMoment);
    connect(&playback, &Playback::indexChanged, this, &TimelinePanel::showIncidents);
    showIncidents();
}

void TimelinePanel::showEvent(QShowEvent* /*event*/)
{
    m_playback.setIndexWanted(true);
}

void TimelinePanel::hideEvent(QHideEvent* /*event*/)
{
    m_playback.setIndexWanted(false);
}

void TimelinePanel::showMoment()
{
    const auto& snapshot = m_playback.snapshot();
    if (snapshot)
        m_toggle->setChecked(true);
    const auto timeMs = snapshot ? snapshot->past->timeMs : 0;
    m_moment->setMark(snapshot ? Mark{timeMs > 0 ? timeCell(timeMs, u"yyyy-MM-dd HH:mm:ss").text : tr("The past"),
                                      "clock", Tone::Warning}
                               : Mark{tr("Now"), "play", Tone::Accent});
    m_goLive->setText(m_playback.isFile() ? tr("Close recording") : tr("Back to now"));
    m_goLive->setEnabled(snapshot != nullptr);

    const auto& index = m_playback.index();
    auto source = m_playback.path().isEmpty() ? tr("Connect to a server, or open a recording.")
                                              : tr("Drag to a moment. Scroll to zoom.");
    if (index && !*index)
        source = index->error().message;
    else if (index && m_playback.isFile() && (*index)->match != "*")
        source = tr("%1, only the names %2").arg(QFileInfo(m_playback.path()).fileName(), escaped((*index)->match));
    else if (m_playback.isFile())
        source = QFileInfo(m_playback.path()).fileName();
    m_source->setText(source);

    const auto chosen = m_incidents.value(m_incidentChoice->currentIndex() - 1);
    if (const auto atMs = m_playback.timeMs(); atMs < chosen.fromMs || atMs > chosen.toMs)
        m_incidentChoice->setCurrentIndex(0);
}

void TimelinePanel::showIncidents()
{
    const auto& index = m_playback.index();
    auto incidents = index && *index ? (*index)->incidents : QList<inspect::Incident>();
    std::ranges::reverse(incidents);
    if ((incidents != m_incidents || m_incidentChoice->count() == 0) && !m_incidentChoice->view()->isVisible()) {
        const auto chosen = m_incidents.value(m_incidentChoice->currentIndex() - 1);
        m_incidents = incidents;
        const auto count = incidents.size() < inspect::RecordingIndex::mostIncidents ? tr("Incidents: %1")
                                                                                     : tr("Incidents: the latest %1");
        QStringList lines{count.arg(formatCount(incidents.size()))};
        std::ranges::transform(incidents, std::back_inserter(lines), lineFor);
        m_incidentChoice->clear();
        m_incidentChoice->addItems(lines);
        const auto same = std::ranges::find_if(
            incidents, [&](const auto& one) { return one.fromMs == chosen.fromMs && one.name == chosen.name; });
        m_incidentChoice->setCurrentIndex(same == incidents.end() ? 0 : static_cast<int>(same - incidents.begin()) + 1);
        m_incidentChoice->setEnabled(!incidents.isEmpty());
    }
    showMoment();
}

/// To its last step, which has its worst.
void TimelinePanel::goToIncident(int row)
{
    if (row == 0)
        return;
    const auto incident = m_incidents.at(row - 1);
    m_playback.seek(std::clamp(incident.steps.last().timeMs, (*m_playback.index())->range.fromMs,
                               (*m_playback.index())->range.toMs));
    if (incident.name)
        Q_EMIT lockRequested(*incident.name);
}

} // namespace lockscope::ui

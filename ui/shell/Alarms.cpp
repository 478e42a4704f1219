#include "ui/shell/Alarms.h"

#include "lockscope/base/text/Units.h"
#include "lockscope/inspect/model/Framing.h"
#include "lockscope/inspect/monitoring/IncidentDetector.h"
#include "lockscope/inspect/text/Text.h"
#include "ui/session/Session.h"
#include "ui/widgets/Controls.h"

#include <QActionGroup>
#include <QPainter>

namespace lockscope::ui {

namespace {

/// More at once than this become one notification.
constexpr qsizetype mostSingleNotifications = 3;
constexpr qsizetype mostSubjects = 200;

QIcon trayIconWith(const QString& mark)
{
    constexpr int size = 64;
    auto picture = theme::applicationIcon().pixmap(QSize(size, size), 1);
    if (mark.isEmpty())
        return picture;
    const QRect disc(size / 4, size / 4, size * 3 / 4, size * 3 / 4);
    QPainter painter(&picture);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(theme::color(Tone::Danger));
    painter.drawEllipse(disc);
    auto font = theme::font(TextStyle::Strong);
    font.setPixelSize(mark.size() > 1 ? size / 2 : size * 5 / 8);
    painter.setFont(font);
    painter.setPen(theme::color(Tone::OnAccent));
    painter.drawText(disc, Qt::AlignCenter, mark);
    painter.end();
    return picture;
}

} // namespace

Alarms::Alarms(Session& session, QObject* parent)
    : QObject(parent)
    , m_session(session)
    , m_muteForAnHour(named("muteForAnHour", new QAction(tr("Mute Alarms for an &Hour"), this)))
    , m_mute(named("mute", new QAction(tr("Mu&te Alarms"), this)))
{
    auto* muting = new QActionGroup(this);
    muting->setExclusionPolicy(QActionGroup::ExclusionPolicy::ExclusiveOptional);
    for (auto* action : muteActions()) {
        muting->addAction(action)->setCheckable(true);
        connect(action, &QAction::toggled, this, &Alarms::mutingChanged);
    }
    m_unmute.setSingleShot(true);
    m_unmute.callOnTimeout(this, [this] { m_muteForAnHour->setChecked(false); });
    connect(m_muteForAnHour, &QAction::triggered, this, [this] { m_unmute.start(1h); });
    m_pause.setSingleShot(true);
    m_pause.callOnTimeout(this, &Alarms::sendPending);

    m_trayMenu.addAction(tr("&Show lockscope"), this, &Alarms::windowRequested);
    m_trayMenu.addActions(muteActions());
    m_tray.setContextMenu(&m_trayMenu);
    connect(&m_tray, &QSystemTrayIcon::activated, this, [this](QSystemTrayIcon::ActivationReason reason) {
        if (reason == QSystemTrayIcon::Trigger)
            Q_EMIT windowRequested();
    });
    connect(&m_tray, &QSystemTrayIcon::messageClicked, this, [this] { follow(m_trayMessageKey); });
    connect(m_notifier.get(), &DesktopNotifier::clicked, this, &Alarms::follow);
    connect(m_notifier.get(), &DesktopNotifier::failed, this, [this](const Notification& notification) {
        m_trayMessageKey = notification.key;
        m_tray.showMessage(notification.title, notification.body,
                           notification.isUrgent ? QSystemTrayIcon::Critical : QSystemTrayIcon::Information);
    });
    connect(this, &Alarms::notified, m_notifier.get(), &DesktopNotifier::show);
    connect(&session.watchList(), &WatchList::alarmed, this, &Alarms::take);
}

bool Alarms::isMuted() const
{
    return m_mute->isChecked() || m_muteForAnHour->isChecked();
}

Alarms::Tally Alarms::tally() const
{
    Tally sum;
    const auto add = [&sum](const inspect::Inspector& inspector, const QString& label) {
        const auto& status = inspector.snapshot()->status;
        if (const auto stuck = inspector.snapshot()->overview.of(inspect::LockHealth::Stuck);
            stuck > 0 && !status.isStaleAt(now())) {
            sum.stuck += stuck;
            sum.places << label;
        }
        sum.unseenServers +=
            status.contact != inspect::ConnectionState::Connecting && whyUnobservable(status, now()) ? 1 : 0;
    };
    if (m_session.inspector() != nullptr)
        add(*m_session.inspector(), {});
    for (const auto& server : m_session.watchList().servers()) {
        sum.unseenServers += server.problem ? 1 : 0;
        if (server.inspector && server.inspector.get() != m_session.inspector())
            add(*server.inspector, theme::isPresenting() ? tr("another server") : server.connection.label);
    }
    return sum;
}

QString Alarms::counts() const
{
    const auto [stuck, unseen, places] = tally();
    QStringList parts;
    if (places.size() > 1)
        parts << tr("%1 stuck on %2 servers").arg(formatCount(stuck), formatCount(places.size()));
    else if (stuck > 0 && places.first().isEmpty())
        parts << tr("%1 stuck").arg(formatCount(stuck));
    else if (stuck > 0)
        parts << tr("%1 stuck on %2").arg(formatCount(stuck), places.first());
    if (unseen > 0)
        parts << (unseen == 1 ? tr("1 server not seen") : tr("%1 servers not seen").arg(formatCount(unseen)));
    return parts.join(QStringLiteral(" · "));
}

void Alarms::refresh()
{
    const auto present = tally();
    if (std::exchange(m_shownTally, present) == present)
        return;
    const auto& [stuck, unseen, places] = present;
    QString mark = unseen > 0 ? "!" : "";
    if (stuck > 0)
        mark = stuck > 9 ? QStringLiteral("9+") : QString::number(stuck);
    m_tray.setIcon(trayIconWith(mark));
    m_tray.setToolTip(mark.isEmpty()
                          ? QStringLiteral("lockscope")
                          : tr("Stuck locks: %1 · Servers not seen: %2").arg(formatCount(stuck), formatCount(unseen)));
    m_tray.show();
}

void Alarms::take(const connections::Connection& connection, const QList<inspect::Incident>& incidents)
{
    auto& source = m_sources[connection.label + u'\n' + recordingPathOf(connection)];
    source.connection = connection;
    source.connection.tunnel.reset();
    source.pending += incidents;
    if (!m_pause.isActive())
        sendPending();
}

void Alarms::sendPending()
{
    for (auto [server, source] : m_sources.asKeyValueRange()) {
        const auto incidents = std::exchange(source.pending, {});
        // A notification would show a room the names of other servers' locks.
        if (incidents.isEmpty() || isMuted() || theme::isPresenting())
            continue;
        m_pause.start(3s);
        if (incidents.size() <= mostSingleNotifications) {
            for (const auto& incident : incidents)
                send(server, {incident});
            continue;
        }
        std::array<QList<inspect::Incident>, 2> locksByEnd;
        for (const auto& incident : incidents) {
            if (incident.name)
                locksByEnd.at(incident.isOver() ? 1 : 0) << incident;
            else
                send(server, {incident});
        }
        for (const auto& some : locksByEnd) {
            if (!some.isEmpty())
                send(server, some);
        }
    }
}

void Alarms::send(const QString& server, const QList<inspect::Incident>& incidents)
{
    const auto& connection = m_sources[server].connection;
    const auto place = connection.label.isEmpty() ? connection.server.label() : connection.label;
    const auto& first = incidents.first();
    const bool isOne = incidents.size() == 1;
    Notification notification{.key = server + (first.name ? "\nlock " + inspect::readable(*first.name) : QString()),
                              .title = titleOf(first, place),
                              .body = summaryOf(first),
                              .isUrgent = !first.isOver()};
    if (!isOne) {
        notification.key = server + (first.isOver() ? "\nrecovered" : "\nstuck");
        notification.title =
            (first.isOver() ? tr("%1 locks are no longer stuck on %2") : tr("%1 locks have become stuck on %2"))
                .arg(formatCount(incidents.size()), place);
        notification.body.clear();
    }
    if (m_subjects.size() > mostSubjects)
        m_subjects.clear();
    m_subjects[notification.key] = {server, isOne ? first.name : std::nullopt};
    Q_EMIT notified(notification);
}

void Alarms::follow(const QString& key)
{
    if (const auto subject = m_subjects.constFind(key); subject != m_subjects.cend())
        Q_EMIT serverRequested(m_sources[subject->first].connection, subject->second);
    Q_EMIT windowRequested();
}

} // namespace lockscope::ui

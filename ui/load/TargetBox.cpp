#include "ui/load/TargetBox.h"

#include "ui/session/Session.h"
#include "ui/widgets/Controls.h"

namespace lockscope::ui {

namespace {

constexpr int serverInView = 0;
constexpr int ownSandbox = 1;

bool suits(Deployment::Kind sandbox, const load::Scenario& scenario)
{
    const auto wanted = scenario.topology;
    return !scenario.harmsNodes() && wanted != load::SandboxTopology::Replicated
        && (wanted != load::SandboxTopology::Sentinel || sandbox == Deployment::Kind::Sentinel)
        && (wanted != load::SandboxTopology::Cluster || sandbox == Deployment::Kind::Cluster)
        && (wanted != load::SandboxTopology::RedLock || sandbox == Deployment::Kind::Single);
}

} // namespace

TargetBox::TargetBox(const Session& session)
    : m_session(session)
{
    setAccessibleName(tr("Where it runs"));
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    setToolTip(plainToolTip(tr("A separate sandbox has the scenario’s topology, and its nodes can be stopped, "
                               "restarted and failed over. The Locks page does not show it.")));
    addItem(QString());
    addItem(tr("On a separate sandbox, which allows node faults"));
    connect(this, &QComboBox::currentIndexChanged, this, [this] {
        if (m_session.isSandbox() || m_session.disposableServer())
            m_prefersOwnSandbox = isOwnSandbox();
        else
            m_isServerChosen = !isOwnSandbox();
        Q_EMIT chosen();
    });
}

void TargetBox::showFor(const load::Scenario& scenario)
{
    if (m_session.isSandbox())
        setItemText(serverInView, tr("On the sandbox"));
    else
        setItemText(serverInView, m_session.server() ? tr("On %1").arg(m_session.place()) : tr("On the server"));

    const bool isForced = m_session.isSandbox() && !suits(m_session.sandbox().kind(), scenario);
    bool isOwn = !m_isServerChosen;
    if (m_session.isSandbox())
        isOwn = isForced || m_prefersOwnSandbox;
    else if (m_session.disposableServer())
        isOwn = scenario.harmsNodes() || scenario.topology == load::SandboxTopology::RedLock || m_prefersOwnSandbox;
    const QSignalBlocker blocker(this);
    setCurrentIndex(isOwn ? ownSandbox : serverInView);
    setEnabled(!isForced);
}

void TargetBox::chooseOwnSandbox()
{
    setCurrentIndex(ownSandbox);
}

bool TargetBox::isOwnSandbox() const
{
    return currentIndex() == ownSandbox;
}

load::Target TargetBox::target() const
{
    if (isOwnSandbox())
        return {.isSandbox = true};
    return {.server = m_session.server(), .isSandbox = m_session.isSandbox() || m_session.disposableServer()};
}

QString TargetBox::obstacle() const
{
    if (isOwnSandbox() || m_session.canAllowChanges())
        return {};
    const auto obstacle = m_session.obstacleToChanges();
    return obstacle ? tr("%1 Use a sandbox, or another connection.").arg(obstacle->message)
                    : tr("Connect to a server first, or use a sandbox.");
}

} // namespace lockscope::ui

#include "ui/load/LoadPage.h"

#include "lockscope/load/ScenarioRules.h"
#include "lockscope/report/Preview.h"
#include "lockscope/report/Summary.h"
#include "ui/load/ResultView.h"
#include "ui/load/ScenarioPanel.h"
#include "ui/session/Session.h"
#include "ui/widgets/ConfirmDialog.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/MessageBar.h"

#include <QAction>
#include <QPushButton>

namespace lockscope::ui {

LoadPage::LoadPage(Session& session)
    : m_session(session)
    , m_scenario(new ScenarioPanel)
    , m_message(named("loadMessage", new MessageBar(MessageBar::Closing::ByUser)))
    , m_results(new ResultView)
    , m_target(named("target", makeParagraph({}, Tone::Muted)))
    , m_runButton(named("run", new QPushButton))
    , m_showLocks(named("showRunLocks", new QPushButton(tr("See its locks"))))
    , m_start(named("startRun", new QAction(theme::icon("play"), tr("&Start Load Test"), this)))
    , m_stop(named("stopRun", new QAction(theme::icon("stop"), tr("S&top Load Test"), this)))
{
    m_start->setShortcut(Qt::CTRL | Qt::Key_R);
    m_stop->setShortcut(Qt::CTRL | Qt::Key_Period);

    auto* right = new QWidget;
    auto* column = makeLayout<QVBoxLayout>(right);
    column->addWidget(m_message);
    column->addWidget(m_results, 1);
    makeLayout<QVBoxLayout>(this)->addWidget(
        makeSplitter("loadSplitter", Qt::Horizontal, makeLeftSide(), right, right));

    connect(m_start, &QAction::triggered, this, &LoadPage::requestStart);
    connect(m_stop, &QAction::triggered, this, &LoadPage::stop);
    connect(m_runButton, &QPushButton::clicked, this, [this] {
        // Only here, where the button has said so: a shortcut must not open the padlock.
        if (!m_run && m_session.isSandbox() && m_scenario->check())
            m_session.allowChanges(true);
        (m_run ? m_stop : m_start)->trigger();
    });
    connect(m_showLocks, &QPushButton::clicked, this, [this] { Q_EMIT locksRequested(m_run->prefix()); });
    connect(m_scenario, &ScenarioPanel::changed, this, [this] {
        m_message->clear();
        showControls();
    });
    connect(m_scenario, &ScenarioPanel::fileFailed, this,
            [this](const Error& error) { m_message->say(Tone::Danger, error.message); });
    connect(&session, &Session::changed, this, [this] {
        if (!m_session.changesAllowed())
            stop();
        showControls();
    });
    showControls();
}

QWidget* LoadPage::makeLeftSide()
{
    m_runButton->setIconSize(iconBesideText);
    auto* buttons = makeLayout<QHBoxLayout>();
    buttons->addWidget(m_runButton, 1);
    buttons->addWidget(m_showLocks, 1);

    auto* card = makeFrame("card");
    card->setMinimumWidth(fontMetrics().horizontalAdvance(u'0') * 52);
    auto* column = makeLayout<QVBoxLayout>(card, theme::gap * 3 / 2);
    column->addWidget(m_scenario, 1);
    column->addWidget(makeFrame("rule"));
    column->addWidget(m_target);
    column->addLayout(buttons);
    return card;
}

QList<QAction*> LoadPage::fileActions() const
{
    return {m_scenario->openAction(), m_scenario->saveAction()};
}

void LoadPage::openScenario(const QString& pathOrName)
{
    if (const auto opened = m_scenario->open(pathOrName); !opened)
        m_message->say(Tone::Danger, opened.error().message);
}

void LoadPage::noteForcedRelease(const QByteArray& name)
{
    if (m_run)
        m_run->noteForcedRelease(name);
}

void LoadPage::requestStart()
{
    m_message->clear();
    if (!m_scenario->check())
        return;

    if (!m_session.changesAllowed()) {
        m_message->say(Tone::Warning, tr("A load test takes locks, and this connection is read-only."),
                       {tr("Allow changes"), [this] {
                            m_session.allowChanges(true);
                            m_message->clear();
                        }});
    } else if (m_session.isSandbox()) {
        start();
    } else if (const auto allowed = load::validateOffSandbox(m_scenario->scenario()); !allowed) {
        m_message->say(Tone::Danger, allowed.error().message);
    } else {
        confirmStart();
    }
}

void LoadPage::confirmStart()
{
    auto* dialog = new ConfirmDialog(tr("Put this server under load?"), tr("Start load test"), this);
    dialog->addFact(tr("Server"), m_session.place(), TextStyle::Code);
    dialog->addFact(tr("Load"), report::describeLoad(m_scenario->scenario()));
    auto* note = new MessageBar;
    dialog->addNote(note);
    note->say(Tone::Warning,
              tr("This is not the sandbox. The run takes only locks under a prefix of its own and removes them when it "
                 "ends, but it can slow down everything else that uses the server."));
    connect(dialog, &QDialog::accepted, this, &LoadPage::start);
    connect(&m_session, &Session::changed, dialog, &QDialog::reject);
    dialog->open();
}

void LoadPage::start()
{
    m_runConnection = m_session.connection();
    m_runIsInView = !needsItsOwnSandbox();
    const load::Target target{.server = m_runIsInView ? m_session.server() : std::nullopt,
                              .isSandbox = m_session.isSandbox()};
    m_run = std::make_unique<load::Run>(m_scenario->scenario(), target);
    connect(m_run.get(), &load::Run::progressed, m_results, &ResultView::setResult);
    // Queued, so that the run is not destroyed inside its own signal.
    connect(m_run.get(), &load::Run::finished, this, &LoadPage::finish, Qt::QueuedConnection);
    m_results->setResult({.scenario = m_scenario->scenario()});
    m_run->start();
    showControls();
    Q_EMIT runningChanged(true);
}

void LoadPage::stop()
{
    if (!m_run || m_isStopping)
        return;
    m_isStopping = true;
    m_run->stop();
    showControls();
}

void LoadPage::finish(const load::RunResult& result)
{
    m_results->setResult(result);
    m_run.reset();
    m_runConnection = {};
    m_isStopping = false;
    showControls();
    Q_EMIT runningChanged(false);
}

bool LoadPage::needsItsOwnSandbox() const
{
    if (!m_session.isSandbox())
        return false;
    const auto wanted = m_scenario->scenario().topology;
    const auto kind = m_session.sandbox().kind();
    return (wanted == load::Topology::Sentinel && kind != Deployment::Kind::Sentinel)
        || (wanted == load::Topology::Cluster && kind != Deployment::Kind::Cluster)
        || (wanted == load::Topology::RedLock && kind != Deployment::Kind::Single);
}

QString LoadPage::describeTarget() const
{
    if (!m_session.server())
        return tr("Connect to a server or the sandbox first.");
    if (!m_session.canAllowChanges())
        return tr("This connection is locked to read-only. Use the sandbox, or another connection.");
    if (needsItsOwnSandbox())
        return tr("Runs on a sandbox of its own, with the scenario's topology.");
    return m_session.isSandbox() ? tr("Runs on the sandbox.") : tr("Runs on %1.").arg(m_session.place());
}

void LoadPage::showControls()
{
    m_start->setEnabled(m_session.canAllowChanges() && !m_run);
    m_stop->setEnabled(m_run && !m_isStopping);
    m_showLocks->setVisible(m_run && m_runIsInView);
    m_results->setPlan(report::describeLoad(m_scenario->scenario()));

    if (!m_run)
        m_target->setText(describeTarget());

    if (m_run)
        m_runButton->setText(m_isStopping ? tr("Cleaning up…") : tr("Stop"));
    else if (m_session.isSandbox() && !m_session.changesAllowed())
        m_runButton->setText(tr("Allow changes and start"));
    else
        m_runButton->setText(tr("Start"));
    m_runButton->setIcon(theme::icon(m_run ? "stop" : "play", Tone::OnAccent));
    m_runButton->setEnabled(m_start->isEnabled() || m_stop->isEnabled());
    setTone(m_runButton, m_run ? Tone::Danger : Tone::Accent);
}

} // namespace lockscope::ui

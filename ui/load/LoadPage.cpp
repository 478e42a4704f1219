#include "ui/load/LoadPage.h"

#include "lockscope/load/scenario/ScenarioRules.h"
#include "lockscope/report/text/Preview.h"
#include "ui/load/ConsentDialog.h"
#include "ui/load/FaultPanel.h"
#include "ui/load/TargetBox.h"
#include "ui/load/form/ScenarioPanel.h"
#include "ui/load/results/ResultFiles.h"
#include "ui/load/results/ResultView.h"
#include "ui/session/Session.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/MessageBar.h"

#include <QMenu>
#include <QPushButton>
#include <QShowEvent>

namespace lockscope::ui {

LoadPage::LoadPage(Session& session)
    : m_session(session)
    , m_scenario(new ScenarioPanel)
    , m_ceilings(named("ceilings", makeParagraph()))
    , m_faults(new FaultPanel)
    , m_target(named("target", new TargetBox(session)))
    , m_obstacle(named("obstacle", makeParagraph({}, Tone::Muted)))
    , m_runButton(named("run", new QPushButton))
    , m_showLocks(named("showRunLocks", new QPushButton(tr("See its locks"))))
    , m_message(named("loadMessage", new MessageBar(MessageBar::Closing::ByUser)))
    , m_results(new ResultView)
    , m_files(new ResultFiles(*m_results, session.background(), *m_message))
    , m_start(named("startRun", new QAction(theme::icon("play"), tr("&Start Load Test"), this)))
    , m_findLimit(named("findLimit", new QAction(tr("Find the &Limit"), this)))
    , m_startSweep(named("startSweep", new QAction(tr("Start S&weep"), this)))
    , m_stop(named("stopRun", new QAction(theme::icon("stop"), tr("S&top Load Test"), this)))
{
    m_start->setShortcut(Qt::CTRL | Qt::Key_R);
    m_startSweep->setShortcut(Qt::CTRL | Qt::SHIFT | Qt::Key_R);
    m_stop->setShortcut(Qt::CTRL | Qt::Key_Period);

    auto* right = new QWidget;
    auto* column = makeLayout<QVBoxLayout>(right);
    column->addWidget(m_message);
    column->addWidget(m_results, 1);
    makeLayout<QVBoxLayout>(this)->addWidget(
        makeSplitter("loadSplitter", Qt::Horizontal, makeLeftSide(), right, right));

    connectParts();
    showControls();
}

QWidget* LoadPage::makeLeftSide()
{
    setTextStyle(m_ceilings, TextStyle::Caption);
    auto* buttons = makeLayout<QHBoxLayout>();
    buttons->addWidget(m_runButton, 1);
    buttons->addWidget(m_showLocks, 1);

    auto* card = makeFrame("card");
    theme::keepScaled(this, [this, card] {
        card->setMinimumWidth(theme::widthOfDigits(theme::isPresenting() ? 50 : 53));
        m_runButton->setIconSize(iconBesideText * theme::scale() * 0.85);
    });
    auto* column = makeLayout<QVBoxLayout>(card, theme::gap * 3 / 2, theme::gap * 3 / 4);
    column->addWidget(m_scenario, 1);
    column->addWidget(makeFrame("rule"));
    column->addWidget(m_ceilings);
    column->addWidget(m_faults);
    column->addWidget(m_target);
    column->addWidget(m_obstacle);
    column->addLayout(buttons);
    return card;
}

void LoadPage::connectParts()
{
    connect(m_start, &QAction::triggered, this, &LoadPage::requestRun);
    connect(m_findLimit, &QAction::triggered, this, [this] { requestSweep(SweepForm::Mode::Search); });
    connect(m_startSweep, &QAction::triggered, this, [this] { requestSweep(SweepForm::Mode::Sweep); });
    connect(m_stop, &QAction::triggered, this, &LoadPage::stop);
    connect(m_runButton, &QPushButton::clicked, this, &LoadPage::pressRunButton);
    connect(m_showLocks, &QPushButton::clicked, this, [this] { Q_EMIT locksRequested(m_test->prefix()); });

    const auto planChanged = [this] {
        m_message->clear();
        showControls();
    };
    connect(m_scenario, &ScenarioPanel::changed, this, planChanged);
    connect(m_target, &TargetBox::chosen, this, planChanged);
    connect(m_scenario, &ScenarioPanel::fileFailed, this, &LoadPage::complain);
    connect(m_scenario, &ScenarioPanel::fileUsed, this, &LoadPage::fileUsed);
    connect(m_files, &ResultFiles::fileUsed, this, &LoadPage::fileUsed);
    connect(m_faults, &FaultPanel::refused, this, &LoadPage::complain);
    connect(m_faults, &FaultPanel::requested, this, [this](const load::Fault& fault) {
        m_message->clear();
        if (const auto injected = m_test->run()->inject(fault); !injected)
            complain(injected.error());
        else
            m_faults->expect(fault);
    });
    connect(m_results, &ResultView::adviceTaken, this, &LoadPage::follow);
    connect(m_results, &ResultView::scenarioWanted, m_scenario, &ScenarioPanel::adopt);
    connect(&m_session, &Session::serverChanged, m_target, &TargetBox::forgetServer);
    connect(&m_session, &Session::changesWithdrawn, this, [this] {
        if (m_test && m_test->target().server)
            stop();
    });
    connect(&m_session, &Session::changed, this, &LoadPage::showControls);
}

void LoadPage::showEvent(QShowEvent* event)
{
    if (event->spontaneous())
        return;
    m_target->forgetServer();
    showControls();
}

QList<QAction*> LoadPage::fileActions() const
{
    return m_scenario->menuActions() + m_files->menuActions();
}

QList<QAction*> LoadPage::runActions() const
{
    return {m_start, m_findLimit, m_startSweep, m_stop, m_faults->menu()->menuAction()};
}

QList<QAction*> LoadPage::resultActions() const
{
    return m_results->menuActions();
}

void LoadPage::open(const QString& pathOrName)
{
    if (pathOrName.endsWith(".json", Qt::CaseInsensitive))
        m_files->open(pathOrName);
    else if (const auto opened = m_scenario->open(pathOrName); !opened)
        complain(opened.error());
}

void LoadPage::addTrace(const load::RunResult& result)
{
    m_results->addTrace(result);
}

void LoadPage::showLatestTrace()
{
    m_results->showLatestTrace();
}

void LoadPage::noteForcedRelease(const QByteArray& name)
{
    if (m_test)
        m_test->noteForcedRelease(name);
}

QStringList LoadPage::unsavedWork() const
{
    return m_scenario->unsaved() + m_results->unsaved();
}

bool LoadPage::mayOpenThePadlock() const
{
    return !m_test && m_session.isSandbox() && !m_session.changesAllowed() && !m_target->isOwnSandbox();
}

void LoadPage::pressRunButton()
{
    // Only here, where the button has said so: a shortcut must not open the padlock.
    if (mayOpenThePadlock() && m_scenario->check())
        m_session.allowChanges(true);
    if (m_test)
        m_stop->trigger();
    else if (const auto mode = m_scenario->sweepInView())
        (mode == SweepForm::Mode::Search ? m_findLimit : m_startSweep)->trigger();
    else
        m_start->trigger();
}

void LoadPage::requestRun()
{
    if (m_scenario->check())
        request(m_scenario->scenario());
}

void LoadPage::requestSweep(SweepForm::Mode mode)
{
    if (const auto plan = m_scenario->showSweep(mode))
        request(*plan);
}

void LoadPage::follow(const report::Advice& advice)
{
    m_scenario->adopt(advice.scenario, advice.setting);
    if (m_test)
        m_message->say(Tone::Accent, tr("The changed scenario is in the form. Start it when this run has ended."));
    else
        requestRun();
}

void LoadPage::request(const Plan& plan)
{
    m_message->clear();
    const auto test = std::make_shared<LoadTest>(plan, m_target->target());
    if (const auto allowed = test->validate(); !allowed) {
        m_message->say(Tone::Danger, allowed.error().message,
                       {tr("Use a sandbox"), [this] { m_target->chooseOwnSandbox(); }});
    } else if (test->target().server && !m_session.changesAllowed()) {
        m_message->say(Tone::Warning, tr("A load test takes locks, and this connection is read-only."),
                       {tr("Allow changes"), [this] {
                            m_session.allowChanges(true);
                            m_message->clear();
                        }});
    } else if (test->target().isSandbox) {
        start(test);
    } else {
        confirm(test);
    }
}

void LoadPage::confirm(const std::shared_ptr<LoadTest>& test)
{
    auto* dialog = named("consent", new ConsentDialog(*test, m_session.place(), m_session.background(), this));
    connect(dialog, &QDialog::accepted, this, [this, test] { start(test); });
    connect(&m_session, &Session::changed, dialog, &QDialog::reject);
    dialog->open();
}

void LoadPage::start(const std::shared_ptr<LoadTest>& test)
{
    m_test = test;
    m_runConnection = m_session.connection();
    connect(m_test.get(), &LoadTest::progressed, m_results, &ResultView::updateLive);
    // Queued, so that the run is not destroyed inside its own signal.
    connect(m_test.get(), &LoadTest::finished, this, &LoadPage::finish, Qt::QueuedConnection);
    m_results->addLive(m_test->blank());
    m_test->start();
    if (const auto* scenario = std::get_if<load::Scenario>(&m_test->plan())) {
        m_faults->offerFor(*scenario, m_test->target());
        connect(m_test->run(), &load::Run::progressed, m_faults, &FaultPanel::follow);
    }
    showControls();
    Q_EMIT runningChanged(true);
}

void LoadPage::stop()
{
    if (!m_test || m_test->isStopping())
        return;
    m_test->stop();
    m_faults->withdraw();
    showControls();
}

void LoadPage::finish(const report::RunOrSweep& outcome)
{
    m_results->updateLive(outcome);
    m_faults->withdraw();
    m_test.reset();
    m_runConnection = {};
    showControls();
    Q_EMIT runningChanged(false);
}

void LoadPage::complain(const Error& error)
{
    m_message->say(Tone::Danger, error.message);
}

void LoadPage::showControls()
{
    m_target->showFor(m_scenario->scenario());
    // The server that the window names must not be taken for the one under load.
    m_target->setVisible(!m_test || (!m_test->target().server && !m_session.isSandbox()));
    m_target->setEnabled(m_target->isEnabled() && !m_test);
    showIfAny(m_obstacle, m_test ? QString() : m_target->obstacle());
    showPreview();

    m_start->setEnabled(!m_test && m_obstacle->text().isEmpty());
    m_findLimit->setEnabled(m_start->isEnabled());
    m_startSweep->setEnabled(m_start->isEnabled());
    m_stop->setEnabled(m_test && !m_test->isStopping());
    m_showLocks->setVisible(m_test && m_test->target().server);

    m_runButton->setText(runButtonText());
    m_runButton->setIcon(theme::icon(m_test ? "stop" : "play", Tone::OnAccent));
    m_runButton->setEnabled(m_start->isEnabled() || m_stop->isEnabled());
    setTone(m_runButton, m_test ? Tone::Danger : Tone::Accent);
}

void LoadPage::showPreview()
{
    const auto& scenario = m_scenario->scenario();
    const bool isValid = load::validate(scenario).has_value();
    m_ceilings->setVisible(isValid && !m_test);
    m_results->setPlan(isValid ? report::describeLoad(scenario) : QString());
    if (!isValid)
        return;

    m_ceilings->setText(report::summaryOfCeilings(scenario));
    m_ceilings->setToolTip(plainToolTip(report::describeCeilings(scenario)));
    setTone(m_ceilings, report::exceedsCeilings(scenario) ? Tone::Warning : Tone::Muted);
}

QString LoadPage::runButtonText() const
{
    if (m_test)
        return m_test->isStopping() ? tr("Cleaning up…") : tr("Stop");
    if (m_scenario->sweepInView() == SweepForm::Mode::Search)
        return mayOpenThePadlock() ? tr("Allow changes and find the limit") : tr("Find the limit");
    if (m_scenario->sweepInView())
        return mayOpenThePadlock() ? tr("Allow changes and start the sweep") : tr("Start the sweep");
    return mayOpenThePadlock() ? tr("Allow changes and start") : tr("Start");
}

} // namespace lockscope::ui

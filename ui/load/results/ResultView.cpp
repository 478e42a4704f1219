#include "ui/load/results/ResultView.h"

#include "lockscope/base/text/Units.h"
#include "lockscope/report/trace/TraceScenario.h"
#include "ui/load/results/Figures.h"
#include "ui/load/results/ResultTabs.h"
#include "ui/load/results/RunStrip.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/ElidedLabel.h"
#include "ui/widgets/EmptyState.h"

#include <QAction>
#include <QProgressBar>
#include <QStackedWidget>

namespace lockscope::ui {

namespace {

constexpr int progressSteps = 1000;

} // namespace

ResultView::ResultView()
    : m_screens(new QStackedWidget)
    , m_empty(new EmptyState)
    , m_outcome(named("outcome", new IconView(26)))
    , m_origin(named("origin", new ElidedLabel(TextStyle::Caption, Tone::Muted)))
    , m_summary(named("summary", makeParagraph()))
    , m_conditions(named("conditions", new ElidedLabel(TextStyle::Caption, Tone::Muted)))
    , m_export(named("export", makeTextButton()))
    , m_progress(new QProgressBar)
    , m_adviceBar(named("advice", new MessageBar(MessageBar::Closing::ByUser)))
    , m_throughput(named("throughputTile", new FigureTile))
    , m_latency(named("latencyTile", new FigureTile))
    , m_unfinished(new FigureTile)
    , m_renewals(named("renewalsTile", new FigureTile))
    , m_leasesLost(named("leasesLostTile", new FigureTile))
    , m_violations(named("violationsTile", new FigureTile))
    , m_tabs(new ResultTabs)
    , m_strip(new RunStrip)
    , m_takeAdvice(named("takeAdvice", new QAction(tr("Rerun as &Advised"), this)))
    , m_editScenario(named("editRunScenario", new QAction(tr("Edit This &Scenario"), this)))
{
    m_takeAdvice->setEnabled(false);
    m_editScenario->setEnabled(false);
    m_progress->setRange(0, progressSteps);
    m_progress->setTextVisible(false);
    m_progress->setAccessibleName(tr("Progress of the run"));

    auto* tiles = makeLayout<QHBoxLayout>(nullptr, 0, theme::gap * 3 / 4);
    for (auto* tile : {m_throughput, m_latency, m_unfinished, m_renewals, m_leasesLost, m_violations})
        tiles->addWidget(tile, 1);

    auto* run = new QWidget;
    auto* column = makeLayout<QVBoxLayout>(run, 0, theme::gap * 3 / 4);
    column->addLayout(makeHeadline());
    column->addWidget(m_progress);
    column->addWidget(m_adviceBar);
    column->addLayout(tiles);
    column->addWidget(m_tabs, 1);
    column->addWidget(m_strip);

    auto* beforeRun = makeFrame("card");
    makeLayout<QVBoxLayout>(beforeRun)->addWidget(m_empty);
    m_screens->addWidget(beforeRun);
    m_screens->addWidget(run);
    makeLayout<QVBoxLayout>(this)->addWidget(m_screens);

    const auto showAnother = [this] {
        showAdvice();
        showCurrent();
    };
    connect(m_strip, &RunStrip::chosen, this, showAnother);
    connect(m_tabs, &ResultTabs::stepChosen, this, [this, showAnother](size_t step) {
        m_strip->current()->chosenStep = step;
        showAnother();
    });
    connect(m_tabs, &ResultTabs::shown, this, &ResultView::shown);
    connect(m_takeAdvice, &QAction::triggered, this, &ResultView::takeAdvice);
    connect(m_editScenario, &QAction::triggered, this, &ResultView::editScenario);
}

QLayout* ResultView::makeHeadline()
{
    setTextStyle(m_summary, TextStyle::Strong);
    m_export->setText(tr("Export"));
    m_export->setIcon(theme::icon("save"));
    m_export->setPopupMode(QToolButton::InstantPopup);

    auto* lines = makeLayout<QVBoxLayout>(nullptr, 0, 0);
    lines->addWidget(m_origin);
    lines->addWidget(m_summary);
    lines->addWidget(m_conditions);
    auto* headline = makeLayout<QHBoxLayout>();
    headline->addWidget(m_outcome);
    headline->addLayout(lines, 1);
    headline->addWidget(m_export);
    return headline;
}

void ResultView::setPlan(const QString& description)
{
    const auto hint = tr("Start it to plot latency, throughput and renewals as they happen.");
    m_empty->explain("chart", tr("No run yet"), (description + u'\n' + hint).trimmed());
}

void ResultView::addLive(const report::RunOrSweep& blank)
{
    const bool isAdvised = current() != nullptr && std::exchange(m_advised, nullptr) == current();
    if (const auto* sweep = std::get_if<load::SweepResult>(&blank))
        m_live = &m_strip->add({(sweep->plan.isSearch() ? tr("Search %1") : tr("Sweep %1")).arg(++m_started), blank},
                               nullptr);
    else
        m_live = &m_strip->add({tr("Run %1").arg(++m_started), blank}, isAdvised ? current() : m_strip->baseline());
}

void ResultView::updateLive(const report::RunOrSweep& outcome)
{
    m_live->outcome = outcome;
    const bool isInView = m_live == current() || m_live == m_strip->baseline();
    if (m_live->isFinished()) {
        m_live = nullptr;
        m_strip->showTitles();
        showAdvice();
    }
    if (isInView)
        showCurrent();
}

void ResultView::addSaved(const QString& title, const report::RunOrSweep& outcome)
{
    const auto& run = m_strip->add({.title = title, .outcome = outcome, .isSaved = true}, m_strip->baseline()).run();
    if (!run.trace)
        Q_EMIT scenarioWanted(run.scenario, title);
}

void ResultView::markSaved(const QString& title)
{
    m_strip->markSaved(title);
}

QStringList ResultView::unsaved() const
{
    return m_strip->unsaved();
}

const ResultRecord* ResultView::baseline() const
{
    return m_strip->baseline();
}

void ResultView::addTrace(const load::RunResult& result)
{
    m_strip->add({tr("Trace %1").arg(++m_traces), result}, nullptr);
}

void ResultView::showLatestTrace()
{
    m_strip->choose(tr("Trace %1").arg(m_traces));
}

const ResultRecord* ResultView::current() const
{
    return m_strip->current();
}

QString ResultView::caption() const
{
    return baseline() ? tr("%1\nThe faint lines are %2.").arg(current()->conditions(), baseline()->title)
                      : current()->conditions();
}

QWidget* ResultView::plots() const
{
    return m_tabs->plots();
}

QList<QAction*> ResultView::menuActions() const
{
    return m_tabs->menuActions() + m_strip->menuActions() + QList{m_takeAdvice, m_editScenario};
}

void ResultView::setExportMenu(QMenu* menu)
{
    m_export->setMenu(menu);
}

void ResultView::showEvent(QShowEvent* /*event*/)
{
    showCurrent();
}

void ResultView::showCurrent()
{
    const auto* record = current();
    if (!record)
        return;
    m_editScenario->setEnabled(true);
    m_editScenario->setText(record->run().trace ? tr("Make a Load Te&st from This") : tr("Edit This &Scenario"));
    m_screens->setCurrentIndex(1);
    m_tabs->setRecords(*record, m_strip->baseline());
    if (!isVisible())
        return;

    const auto mark = record->mark();
    m_outcome->setIcon(theme::icon(mark.icon, mark.tone));
    m_outcome->setAccessibleName(mark.word);
    m_origin->setText(record->origin());
    m_summary->setText(record->summary());
    m_conditions->setText(record->conditions());
    m_progress->setVisible(!record->isFinished());
    m_progress->setValue(qRound(record->progress() * progressSteps));
    showTiles(record->run());
}

void ResultView::showTiles(const load::RunResult& result)
{
    const bool isOver = result.phase >= load::RunPhase::CleaningUp;
    const auto count = [&result](qint64 value) { return result.elapsed > 0s ? formatCount(value) : unknownValue; };

    m_throughput->setFigure(tr("Throughput"), result.measured > 0s ? formatRate(result.throughput()) : unknownValue);
    m_latency->setFigure(tr("Wait p99"), result.acquire ? formatDuration(result.acquire->p99) : unknownValue);
    m_unfinished->setFigure(isOver ? tr("Unfinished") : tr("Waiting now"), count(result.unfinished));
    m_renewals->setFigure(tr("Renewals"), count(result.renewals));
    m_leasesLost->setFigure(tr("Leases lost"), count(result.leasesLost),
                            result.leasesLost > 0 ? Tone::Warning : Tone::Text);
    m_violations->setFigure(tr("Violations"), count(result.violations),
                            result.isViolated() ? Tone::Danger : Tone::Text);
}

void ResultView::showAdvice()
{
    const bool canRerun = current() != nullptr && current()->isFinished() && current()->sweep() == nullptr;
    m_advice = canRerun ? report::adviceOf(current()->run()) : std::nullopt;
    m_takeAdvice->setEnabled(m_advice.has_value());
    if (m_advice)
        m_adviceBar->say(Tone::Accent, m_advice->text, {m_advice->action, [this] { takeAdvice(); }});
    else if (current() != nullptr && current()->run().trace && current()->run().acquisitions > 0)
        m_adviceBar->say(Tone::Accent,
                         tr("To see what happens at more traffic, imitate these clients and raise their rate."),
                         {tr("Make a load test from this"), [this] { editScenario(); }});
    else
        m_adviceBar->clear();
}

void ResultView::editScenario()
{
    const auto& run = current()->run();
    const auto scenario = run.trace ? report::scenarioFromTrace(run) : run.scenario;
    if (!scenario)
        return m_adviceBar->say(Tone::Warning, scenario.error().message);
    Q_EMIT scenarioWanted(*scenario, current()->title);
    if (!run.trace)
        return;
    m_advised = current();
    m_adviceBar->say(Tone::Good, tr("The load test is in the form. Start it, and its plots are laid over this trace."));
}

void ResultView::takeAdvice()
{
    m_advised = current();
    // A copy, since the run that it starts replaces the advice.
    Q_EMIT adviceTaken(report::Advice(*m_advice));
}

} // namespace lockscope::ui

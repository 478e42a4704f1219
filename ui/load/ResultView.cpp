#include "ui/load/ResultView.h"

#include "lockscope/base/Units.h"
#include "lockscope/report/Plots.h"
#include "ui/load/Figures.h"
#include "ui/plots/ChartView.h"
#include "ui/widgets/Badge.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/EmptyState.h"

#include <QProgressBar>
#include <QStackedWidget>
#include <QTabBar>
#include <QTimer>

namespace lockscope::ui {

namespace {

constexpr int progressSteps = 1000;

Mark outcomeOf(const load::RunResult& result)
{
    if (result.phase != load::RunResult::Phase::Finished)
        return {ResultView::tr("Running"), "play", Tone::Accent};
    if (result.error)
        return {ResultView::tr("Incomplete"), "error", Tone::Danger};
    if (!result.passed)
        return {ResultView::tr("Failed"), "error", Tone::Danger};
    if (result.stoppedEarly)
        return {ResultView::tr("Stopped"), "stop", Tone::Muted};
    return {ResultView::tr("Passed"), "check", Tone::Good};
}

} // namespace

ResultView::ResultView()
    : m_screens(new QStackedWidget)
    , m_empty(new EmptyState)
    , m_summary(named("summary", makeParagraph()))
    , m_progress(new QProgressBar)
    , m_throughput(named("throughputTile", new Tile))
    , m_latency(named("latencyTile", new Tile))
    , m_unfinished(new Tile)
    , m_renewals(named("renewalsTile", new Tile))
    , m_leasesLost(named("leasesLostTile", new Tile))
    , m_violations(named("violationsTile", new Tile))
    , m_figures(named("figures", new FigureGrid))
    , m_outcome(named("outcome", new IconView(22)))
    , m_verdict(named("checkerVerdict", makeParagraph()))
{
    m_summary->setFont(theme::font(TextStyle::Strong));
    m_progress->setRange(0, progressSteps);
    m_progress->setTextVisible(false);
    m_progress->setAccessibleName(tr("Progress of the run"));

    auto* headline = makeLayout<QHBoxLayout>();
    headline->addWidget(m_outcome);
    headline->addWidget(m_summary, 1);
    // Room for two lines, so that the plots stay put when the sentence grows.
    headline->addStrut(2 * m_summary->fontMetrics().lineSpacing());

    auto* tiles = makeLayout<QHBoxLayout>();
    for (auto* tile : {m_throughput, m_latency, m_unfinished, m_renewals, m_leasesLost, m_violations})
        tiles->addWidget(tile, 1);

    auto* run = new QWidget;
    auto* column = makeLayout<QVBoxLayout>(run);
    column->addLayout(headline);
    column->addWidget(m_progress);
    column->addLayout(tiles);
    column->addWidget(makePlots(), 1);

    auto* beforeRun = makeFrame("card");
    makeLayout<QVBoxLayout>(beforeRun)->addWidget(m_empty);
    m_screens->addWidget(beforeRun);
    m_screens->addWidget(run);
    makeLayout<QVBoxLayout>(this)->addWidget(m_screens);
}

QWidget* ResultView::makePlots()
{
    auto* plots = new QWidget;
    auto* stack = makeLayout<QVBoxLayout>(plots, 0, theme::gap / 2);
    const auto charts = report::chartsOf({});
    for (const auto& chart : charts) {
        const bool isLowest = &chart == &charts.last();
        m_charts << new ChartView(isLowest ? ChartView::TimeAxis::FromStart : ChartView::TimeAxis::Unlabelled);
        m_charts.last()->setObjectName(chart.id);
        stack->addWidget(m_charts.last(), isLowest ? 11 : 10);
    }
    for (auto* pointed : std::as_const(m_charts)) {
        for (auto* other : std::as_const(m_charts)) {
            if (other != pointed)
                connect(pointed, &ChartView::hovered, other, &ChartView::pointAt);
        }
    }

    auto* views = new QStackedWidget;
    views->addWidget(plots);
    views->addWidget(scrollable(m_figures));
    auto* tabs = named("resultTabs", new QTabBar);
    tabs->setDrawBase(false);
    tabs->setUsesScrollButtons(false);
    tabs->addTab(tr("Plots"));
    tabs->addTab(tr("All figures"));
    connect(tabs, &QTabBar::currentChanged, this, [this, views](int index) {
        views->setCurrentIndex(index);
        showResult();
    });

    auto* footer = makeLayout<QHBoxLayout>();
    footer->addWidget(makeLabel(tr("Checker"), TextStyle::Strong));
    footer->addWidget(m_verdict, 1);
    footer->addWidget(tabs);

    auto* card = makeFrame("card");
    auto* column = makeLayout<QVBoxLayout>(card, theme::gap * 3 / 2, theme::gap / 2);
    column->setContentsMargins(column->contentsMargins() - QMargins(0, 0, 0, theme::gap));
    column->addWidget(views, 1);
    column->addWidget(makeFrame("rule"));
    column->addLayout(footer);
    return card;
}

void ResultView::setPlan(const QString& description)
{
    m_empty->explain("chart", tr("No run yet"),
                     tr("%1\nStart it to plot latency, throughput and renewals as they happen.").arg(description));
}

void ResultView::setResult(const load::RunResult& result)
{
    m_result = result;
    if (isVisible())
        showResult();
}

void ResultView::showEvent(QShowEvent* /*event*/)
{
    showResult();
}

void ResultView::showResult()
{
    if (!m_result)
        return;
    m_screens->setCurrentIndex(1);
    m_summary->setText(report::summaryOf(*m_result));
    const auto planned = toSeconds(m_result->scenario.length());
    m_progress->setValue(qRound(std::min(1.0, toSeconds(m_result->elapsed) / planned) * progressSteps));
    showTiles();
    showVerdict();

    auto charts = report::chartsOf(*m_result);
    // Every plot marks the moments. One names them, so that the labels hide little.
    for (auto& chart : charts) {
        for (auto& moment : chart.moments)
            moment.label = chart.id == "throughput" ? moment.label : QString();
    }
    // One after another, so that input is handled in between.
    for (int index = 0; auto* view : std::as_const(m_charts)) {
        const auto& chart = charts[index++];
        QTimer::singleShot(index * 15ms, Qt::PreciseTimer, view, [view, chart] { view->setChart(chart); });
    }
    if (m_figures->isVisible())
        m_figures->setFigures(report::figuresOf(*m_result));
}

void ResultView::showTiles()
{
    const auto& result = *m_result;
    const bool isOver = result.phase >= load::RunResult::Phase::CleaningUp;
    const auto known = [&result](const QString& value) { return result.elapsed > 0s ? value : unknownValue; };
    const auto count = [&known](qint64 value) { return known(formatCount(value)); };

    m_throughput->setFigure(tr("Throughput"), result.measured > 0s ? formatRate(result.throughput()) : unknownValue);
    m_latency->setFigure(tr("Acquire p99"), result.acquire ? formatDuration(result.acquire->p99) : unknownValue);
    m_unfinished->setFigure(isOver ? tr("Unfinished") : tr("Waiting now"), count(result.unfinished));
    m_renewals->setFigure(tr("Renewals"), count(result.renewals));
    m_leasesLost->setFigure(tr("Leases lost"), count(result.leasesLost),
                            result.leasesLost > 0 ? Tone::Warning : Tone::Text);
    m_violations->setFigure(tr("Violations"), count(result.violations),
                            result.violations > 0 ? Tone::Danger : Tone::Text);
}

void ResultView::showVerdict()
{
    const auto outcome = outcomeOf(*m_result);
    m_outcome->setIcon(theme::icon(outcome.icon, outcome.tone));
    m_outcome->setAccessibleName(outcome.word);
    m_verdict->setText(report::checkerVerdictOf(*m_result));
    setTone(m_verdict, m_result->violations > 0 ? Tone::Danger : Tone::Text);
}

} // namespace lockscope::ui

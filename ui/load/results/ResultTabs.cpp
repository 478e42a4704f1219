#include "ui/load/results/ResultTabs.h"

#include "lockscope/report/charts/RunCharts.h"
#include "ui/load/results/Figures.h"
#include "ui/load/results/FindingsView.h"
#include "ui/load/results/SweepView.h"
#include "ui/load/results/TraceView.h"
#include "ui/plots/BarView.h"
#include "ui/plots/ChartView.h"
#include "ui/plots/LaneView.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/EmptyState.h"

#include <QAction>
#include <QStackedWidget>

namespace lockscope::ui {

namespace {

report::Chart chartNamed(const QString& id, const load::RunResult& run, const QList<report::Chart>& overTime)
{
    const auto found = std::ranges::find(overTime, id, &report::Chart::id);
    return found == overTime.end() ? report::distributionOf(run) : *found;
}

QList<report::Chart> chartsNamed(const QStringList& ids, const ResultRecord& record, const ResultRecord* baseline)
{
    const auto own = report::chartsOf(record.run());
    const auto behind = baseline ? report::chartsOf(baseline->run()) : QList<report::Chart>();
    QList<report::Chart> charts;
    for (const auto& id : ids) {
        const auto chart = chartNamed(id, record.run(), own);
        charts << (baseline ? report::overlaid(chart, chartNamed(id, baseline->run(), behind), baseline->title)
                            : chart);
    }
    return charts;
}

} // namespace

ResultTabs::ResultTabs()
    : m_time(std::make_shared<Viewport>())
    , m_bar(named("resultTabs", makeTabBar(tr("Views of the run"))))
    , m_pages(new QStackedWidget)
    , m_empty(named("emptyTab", new EmptyState))
    , m_sweep(new SweepView)
    , m_verdict(named("checkerVerdict", makeParagraph()))
    , m_resetButton(named("resetZoomButton", makeTextButton("link")))
{
    setProperty("look", "card");
    addTab(tr("Sweep"), {"sweep", m_sweep, [this] {
                             m_sweep->setSweep(*m_record->sweep(), m_record->step());
                             return QString();
                         }});
    auto* trace = new TraceView;
    addTab(tr("Trace"), {"trace", scrollable(trace, tr("Trace")), [this, trace] {
                             trace->setResult(m_record->run());
                             return QString();
                         }});
    addChartTabs();
    addDetailTabs();
    m_pages->addWidget(m_empty);
    addZoomActions();

    auto* footer = makeLayout<QHBoxLayout>();
    footer->addWidget(makeLabel(tr("Checker"), TextStyle::Strong));
    footer->addWidget(m_verdict, 1);
    footer->addWidget(m_resetButton);

    auto* column = makeLayout<QVBoxLayout>(this, 0, theme::gap / 2);
    column->setContentsMargins(theme::gap * 3 / 2, theme::gap / 4, theme::gap * 3 / 2, theme::gap / 2);
    column->addWidget(m_bar);
    column->addSpacing(theme::gap / 4);
    column->addWidget(m_pages, 1);
    column->addWidget(makeFrame("rule"));
    column->addLayout(footer);

    theme::keepScaled(this,
                      [this] { QMetaObject::invokeMethod(this, &ResultTabs::showOpenTab, Qt::QueuedConnection); });
    connect(m_bar, &QTabBar::currentChanged, this, &ResultTabs::showOpenTab);
    connect(m_sweep, &SweepView::stepChosen, this, &ResultTabs::stepChosen);
}

void ResultTabs::addChartTabs()
{
    const auto addCharts = [this](const QString& id, const QString& title, const std::function<QStringList()>& ids) {
        auto* stack = new ChartStack(m_time);
        addTab(title, {id, stack, [this, stack, ids] {
                           stack->setCharts(chartsNamed(ids(), *m_record, m_baseline));
                           return QString();
                       }});
    };
    // Holds that are too short to be renewed leave that plot empty, and the waiters tell more.
    addCharts("overview", tr("Overview"), [this]() -> QStringList {
        return {"latency", "throughput", m_record->run().renewals > 0 ? "renewals" : "waiters"};
    });
    addCharts("waits", tr("Waits"), []() -> QStringList { return {"waiters", "distribution"}; });
    addCharts("watchdog", tr("Watchdog"), []() -> QStringList { return {"renewals", "lateness"}; });
}

void ResultTabs::addDetailTabs()
{
    auto* lanes = named("ownership", new LaneView);
    lanes->follow(m_time);
    addTab(tr("Lanes"), {"lanes", lanes, [this, lanes] {
                             lanes->setChart(report::ownershipOf(m_record->run()));
                             return lanes->chart().lanes.isEmpty() ? tr("No holds are recorded") : QString();
                         }});

    auto* hotKeys = named("hot-keys", new BarView);
    addTab(tr("Hot keys"), {"hotKeys", scrollable(hotKeys, tr("Hot keys")), [this, hotKeys] {
                                hotKeys->setChart(report::hotKeysOf(m_record->run()));
                                return hotKeys->chart().bars.isEmpty() ? tr("No keys are recorded") : QString();
                            }});

    auto* findings = new FindingsView;
    addTab(tr("Findings"), {"findings", findings, [this, findings] {
                                if (m_record->run().findings.empty())
                                    return tr("No findings");
                                findings->setResult(m_record->run());
                                return QString();
                            }});

    auto* figures = named("figures", new FigureGrid);
    addTab(tr("Figures"), {"figures", scrollable(figures, tr("Figures")), [this, figures] {
                               figures->setResult(m_record->run());
                               return QString();
                           }});

    auto* comparison = new ComparisonView;
    addTab(tr("Comparison"),
           {"comparison", comparison, [this, comparison] {
                comparison->setComparison(report::compare(m_baseline->run(), m_record->run()),
                                          tr("A is %1, and B is %2.").arg(m_baseline->title, m_record->title));
                return QString();
            }});
}

void ResultTabs::addTab(const QString& title, Tab tab)
{
    m_bar->setTabData(m_bar->addTab(title), tab.id);
    m_pages->addWidget(tab.page);
    m_tabs.push_back(std::move(tab));
}

void ResultTabs::addZoomActions()
{
    const auto add = [this](const char* name, const QString& text, const QList<QKeySequence>& keys, auto act) {
        m_actions << named(name, new QAction(text, this));
        m_actions.last()->setShortcuts(keys);
        m_actions.last()->setEnabled(false);
        connect(m_actions.last(), &QAction::triggered, this, act);
    };
    const auto zoom = [this](double factor) {
        const auto all = visiblePlots();
        const auto focused = std::ranges::find_if(all, &QWidget::hasFocus);
        if (!all.isEmpty())
            (focused == all.end() ? all.first() : *focused)->zoomBy(factor);
    };
    add("nextResultTab", tr("&Next Tab"), {Qt::CTRL | Qt::Key_PageDown}, [this] { switchTab(1); });
    add("previousResultTab", tr("&Previous Tab"), {Qt::CTRL | Qt::Key_PageUp}, [this] { switchTab(-1); });
    add("zoomIn", tr("Zoom &In"), {Qt::CTRL | Qt::Key_Plus, Qt::CTRL | Qt::Key_Equal}, [zoom] { zoom(0.5); });
    add("zoomOut", tr("Zoom &Out"), {Qt::CTRL | Qt::Key_Minus}, [zoom] { zoom(2); });
    add("resetZoom", tr("&Reset Zoom"), {Qt::CTRL | Qt::Key_0}, [this] {
        for (auto* plot : visiblePlots())
            plot->viewport().zoomTo(std::nullopt);
    });
    m_resetButton->setToolButtonStyle(Qt::ToolButtonTextOnly);
    setTextStyle(m_resetButton, TextStyle::Caption);
    connect(m_resetButton, &QToolButton::clicked, m_actions.last(), &QAction::trigger);
}

QList<QAction*> ResultTabs::menuActions() const
{
    return m_actions;
}

void ResultTabs::setRecords(const ResultRecord& record, const ResultRecord* baseline)
{
    const bool isAnother = std::exchange(m_record, &record) != &record;
    m_baseline = baseline;
    const auto& run = record.run();

    {
        const QSignalBlocker blocker(m_bar);
        const auto open = m_tabs.at(static_cast<size_t>(m_bar->currentIndex())).id;
        m_bar->setTabVisible(indexOf("sweep"), record.sweep() != nullptr);
        m_bar->setTabText(indexOf("sweep"),
                          record.sweep() && record.sweep()->plan.isSearch() ? tr("Limit") : tr("Sweep"));
        m_bar->setTabVisible(indexOf("comparison"), baseline != nullptr);
        m_bar->setTabVisible(indexOf("trace"), run.trace.has_value());
        if (isAnother && (record.sweep() || run.trace))
            m_bar->setCurrentIndex(indexOf(run.trace ? "trace" : "sweep"));
        else if (!m_bar->isTabVisible(indexOf(open)))
            m_bar->setCurrentIndex(indexOf("overview"));
        m_bar->setTabText(indexOf("findings"),
                          run.findings.empty() ? tr("Findings") : tr("Findings (%1)").arg(run.findings.size()));
    }
    if (isAnother) {
        for (auto* plot : findChildren<Plot*>())
            plot->viewport().zoomTo(std::nullopt);
    }
    for (auto* action : std::as_const(m_actions))
        action->setEnabled(true);
    m_verdict->setText(report::checkerVerdictOf(run));
    setTone(m_verdict, run.isViolated() ? Tone::Danger : Tone::Text);
    showOpenTab();
}

void ResultTabs::showOpenTab()
{
    if (!m_record)
        return;
    if (isVisible())
        fillOpenTab();
    Q_EMIT shown();
}

void ResultTabs::showEvent(QShowEvent* /*event*/)
{
    showOpenTab();
}

void ResultTabs::fillOpenTab()
{
    const auto& tab = m_tabs.at(static_cast<size_t>(m_bar->currentIndex()));
    const auto lack = tab.fill();
    if (tab.id == "findings")
        m_empty->explain(m_record->run().isViolated() ? "info" : "check", lack, m_verdict->text());
    else
        m_empty->explain("chart", lack, tr("They appear once a lock has been taken."));
    m_pages->setCurrentWidget(lack.isEmpty() ? tab.page : m_empty);

    for (const auto* plot : visiblePlots())
        connect(&plot->viewport(), &Viewport::zoomed, this, &ResultTabs::showZoom, Qt::UniqueConnection);
    showZoom();
}

void ResultTabs::showZoom()
{
    const auto all = visiblePlots();
    const bool isZoomed = std::ranges::any_of(all, [](const Plot* it) { return it->viewport().zoom().has_value(); });
    m_resetButton->setVisible(!all.isEmpty());
    m_resetButton->setEnabled(isZoomed);
    m_resetButton->setText(isZoomed ? tr("Reset zoom") : tr("Drag to zoom"));
}

void ResultTabs::switchTab(int step)
{
    int index = m_bar->currentIndex();
    do
        index = (index + step + m_bar->count()) % m_bar->count();
    while (!m_bar->isTabVisible(index));
    m_bar->setCurrentIndex(index);
}

int ResultTabs::indexOf(const QString& id) const
{
    return static_cast<int>(std::ranges::find(m_tabs, id, &Tab::id) - m_tabs.begin());
}

QList<Plot*> ResultTabs::visiblePlots() const
{
    auto all = findChildren<Plot*>();
    all.removeIf([this](const Plot* plot) { return !m_pages->currentWidget()->isAncestorOf(plot); });
    return all;
}

QWidget* ResultTabs::plots() const
{
    auto* page = m_pages->currentWidget();
    if (auto* bars = page->findChild<BarView*>())
        return bars;
    return m_record && !visiblePlots().isEmpty() ? page : nullptr;
}

} // namespace lockscope::ui

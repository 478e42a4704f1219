#include "ui/load/form/ScenarioForm.h"

#include "lockscope/connections/ConfigFile.h"
#include "ui/load/form/FaultForm.h"
#include "ui/load/form/FieldGrid.h"
#include "ui/load/form/GroupForm.h"
#include "ui/load/form/ItemBar.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/FileChoice.h"

#include <QComboBox>
#include <QFileInfo>
#include <QStackedWidget>

namespace lockscope::ui {

namespace {

constexpr int faultsTab = 1;
constexpr int sweepTab = 3;

} // namespace

ScenarioForm::ScenarioForm()
    : m_scenario{.groups = {{}}}
    , m_tabs(named("formTabs", makeTabBar(tr("Parts of the scenario"))))
    , m_groups(
          new ItemBar("group", tr("Groups of contenders"), tr("Add a group"), tr("Remove this group and its faults")))
    , m_group(new GroupForm([this]() -> load::Group& { return group(); }))
    , m_faults(new FaultForm(m_scenario))
    , m_sweep(new SweepForm(m_scenario))
    , m_thresholdsOf(named("thresholdsOf", new QComboBox))
    , m_clientSource(named("clientSource", makeParagraph({}, Tone::Muted)))
{
    auto* pages = new QStackedWidget;
    const auto addTab = [&](const QString& title, QWidget* page) {
        m_tabs->addTab(title);
        pages->addWidget(scrollable(page));
    };
    addTab(tr("Load"), makeLoadTab());
    addTab(tr("Faults"), m_faults);
    addTab(tr("Thresholds"), makeThresholdsTab());
    addTab(tr("Limit"), m_sweep);
    addTab(tr("Settings"), makeSettingsTab());

    auto* column = makeLayout<QVBoxLayout>(this);
    column->addWidget(m_tabs);
    column->addWidget(pages, 1);

    connect(m_tabs, &QTabBar::currentChanged, pages, &QStackedWidget::setCurrentIndex);
    connect(m_tabs, &QTabBar::currentChanged, this, &ScenarioForm::tabChanged);
    connect(m_groups, &ItemBar::addRequested, this, &ScenarioForm::addGroup);
    connect(m_groups, &ItemBar::removeRequested, this, &ScenarioForm::removeGroup);
    connect(m_groups, &ItemBar::currentChanged, this, [this] {
        m_group->showValues();
        Q_EMIT editingFinished();
    });
    connect(m_group, &GroupForm::edited, this, [this](const QString& key) {
        if (key == "lock")
            fitTopologyToLocks();
        if (key == "name")
            m_faults->followGroups();
        Q_EMIT edited();
    });
    connect(m_group, &GroupForm::editingFinished, this, &ScenarioForm::editingFinished);
    connect(m_sweep, &SweepForm::modeChanged, this, &ScenarioForm::tabChanged);
    connect(m_faults, &FaultForm::edited, this, &ScenarioForm::edited);
    connect(m_faults, &FaultForm::editingFinished, this, &ScenarioForm::editingFinished);
    connect(this, &ScenarioForm::edited, this, &ScenarioForm::showStructure);
}

QWidget* ScenarioForm::makeLoadTab()
{
    auto* tab = new QWidget;
    auto* column = makeLayout<QVBoxLayout>(tab, 0, theme::gap * 3 / 4);
    m_runGrid = makeGrid(load::FormSection::Run);
    column->addWidget(m_runGrid);
    column->addSpacing(theme::gap / 2);
    column->addWidget(m_groups);
    column->addWidget(m_group);
    column->addStretch();
    return tab;
}

QWidget* ScenarioForm::makeThresholdsTab()
{
    const auto table = [this]() -> load::Thresholds& {
        return groupOfThresholds() ? m_scenario.groups[*groupOfThresholds()].thresholds : m_scenario.thresholds;
    };
    m_thresholds = makeGrid(load::FormSection::Thresholds, {}, Binding::to(table), [this] {
        return (groupOfThresholds() ? load::itemPath("group", *groupOfThresholds()) : QString()) + "thresholds.";
    });
    m_thresholdsOf->setAccessibleName(tr("Whose thresholds"));
    m_thresholdsOf->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    connect(m_thresholdsOf, &QComboBox::currentIndexChanged, this, [this] {
        m_thresholds->showValues();
        Q_EMIT editingFinished();
    });

    auto* tab = new QWidget;
    auto* column = makeLayout<QVBoxLayout>(tab);
    column->addWidget(makeParagraph(tr("A run fails if it misses one of these, and on any violation."), Tone::Muted));
    column->addWidget(m_thresholdsOf);
    column->addWidget(m_thresholds);
    column->addStretch();
    return tab;
}

QWidget* ScenarioForm::makeSettingsTab()
{
    auto* client = makeGrid(load::FormSection::Redisson, "redisson.",
                            Binding::to([this]() -> load::RedissonSettings& { return m_scenario.redisson; }),
                            [] { return QStringLiteral("redisson."); });
    auto* import = named("readClientConfig", makeTextButton("link"));
    import->setText(tr("Read from a configuration…"));
    connect(import, &QToolButton::clicked, this, &ScenarioForm::askForClientConfig);
    auto* clientRow = makeLayout<QHBoxLayout>();
    clientRow->addWidget(makeLabel(tr("Redisson’s client"), TextStyle::Strong), 1);
    clientRow->addWidget(import);
    setTextStyle(m_clientSource, TextStyle::Caption);

    auto* tab = new QWidget;
    auto* column = makeLayout<QVBoxLayout>(tab, 0, theme::gap * 3 / 4);
    column->addWidget(makeGrid(load::FormSection::AdvancedRun));
    column->addSpacing(theme::gap / 2);
    column->addLayout(clientRow);
    column->addWidget(m_clientSource);
    column->addWidget(client);
    column->addSpacing(theme::gap);
    column->addWidget(makeLabel(tr("Stop when a shared server slows down"), TextStyle::Strong));
    column->addWidget(makeGrid(load::FormSection::SelfStop));
    column->addStretch();
    return tab;
}

FieldGrid* ScenarioForm::makeGrid(load::FormSection section, const QString& prefix, const Binding& binding,
                                  const std::function<QString()>& path)
{
    auto* grid = m_grids.emplace_back(new FieldGrid(section, prefix, binding), path).first;
    connect(grid, &FieldGrid::editingFinished, this, &ScenarioForm::editingFinished);
    connect(grid, &FieldGrid::edited, this, &ScenarioForm::edited);
    return grid;
}

FieldGrid* ScenarioForm::makeGrid(load::FormSection section)
{
    return makeGrid(section, {}, Binding::to([this]() -> load::Scenario& { return m_scenario; }),
                    [] { return QString(); });
}

void ScenarioForm::askForClientConfig()
{
    chooseFileToOpen(this, tr("Read Redisson’s Settings"), {tr("Configuration files"), {"yml", "yaml", "properties"}},
                     {}, [this](const QString& path) {
                         if (const auto read = readClientConfig(path); !read)
                             Q_EMIT fileFailed(read.error());
                     });
}

Result<> ScenarioForm::readClientConfig(const QString& path)
{
    const auto settings = connections::clientSettingsIn(path);
    auto withDefaults = m_scenario;
    withDefaults.redisson = {};
    const auto read = settings.and_then(std::bind_front(load::withOverrides, withDefaults));
    if (!read)
        return fail(read.error());
    setScenario(*read);
    Q_EMIT edited();
    const auto sentence = settings->isEmpty() ? tr("%1 keeps Redisson’s defaults.") : tr("Read from %1.");
    showIfAny(m_clientSource, sentence.arg(QFileInfo(path).fileName()));
    return {};
}

void ScenarioForm::setScenario(const load::Scenario& scenario)
{
    m_scenario = scenario;
    m_faults->reset();
    m_groups->setCurrent(0);
    showStructure();
    m_group->showValues();
    for (const auto& [grid, path] : m_grids)
        grid->showValues();
    m_clientSource->hide();
    if (sweepInView())
        m_sweep->refresh();
}

std::optional<SweepForm::Mode> ScenarioForm::sweepInView() const
{
    return m_tabs->currentIndex() == sweepTab ? std::optional(m_sweep->mode()) : std::nullopt;
}

std::optional<load::SweepPlan> ScenarioForm::showSweep(SweepForm::Mode mode)
{
    m_tabs->setCurrentIndex(sweepTab);
    m_sweep->setMode(mode);
    return m_sweep->plan();
}

load::Group& ScenarioForm::group()
{
    return m_scenario.groups.at(m_groups->current());
}

std::optional<size_t> ScenarioForm::groupOfThresholds() const
{
    const int index = m_thresholdsOf->currentIndex();
    return index > 0 ? std::optional<size_t>(index - 1) : std::nullopt;
}

/// A RedLock needs its own topology, which is of no use to any other lock.
void ScenarioForm::fitTopologyToLocks()
{
    const auto& groups = m_scenario.groups;
    if (std::ranges::find(groups, load::Locking::RedLock, &load::Group::lock) != groups.end())
        m_scenario.topology = load::SandboxTopology::RedLock;
    else if (m_scenario.topology == load::SandboxTopology::RedLock)
        m_scenario.topology = load::SandboxTopology::Single;
    m_runGrid->showValue("topology");
}

void ScenarioForm::addGroup()
{
    auto& groups = m_scenario.groups;
    auto copy = group();
    // With a name, faults can find it.
    auto number = groups.size();
    do
        copy.name = tr("group %1").arg(++number);
    while (std::ranges::find(groups, copy.name, &load::Group::name) != groups.end());
    groups.push_back(copy);

    m_faults->followGroups();
    showStructure();
    m_groups->setCurrent(groups.size() - 1);
    m_group->showValues();
    Q_EMIT edited();
}

void ScenarioForm::removeGroup()
{
    const auto index = m_groups->current();
    m_scenario.groups.erase(m_scenario.groups.begin() + static_cast<std::ptrdiff_t>(index));
    m_faults->dropGroup(index);
    fitTopologyToLocks();
    showStructure();
    m_thresholds->showValues();
    m_group->showValues();
    Q_EMIT edited();
    Q_EMIT editingFinished();
}

void ScenarioForm::showStructure()
{
    QStringList titles;
    for (size_t index = 0; index < m_scenario.groups.size(); ++index)
        titles << groupTitle(m_scenario, index);
    m_groups->setTitles(titles, 1, load::limits::groups);
    const auto faults = m_scenario.faults.size();
    m_tabs->setTabText(faultsTab, faults == 0 ? tr("Faults") : tr("Faults (%1)").arg(faults));

    const QSignalBlocker blocker(m_thresholdsOf);
    const int chosen = m_thresholdsOf->currentIndex();
    m_thresholdsOf->clear();
    m_thresholdsOf->addItem(tr("For the whole run"));
    for (const auto& title : std::as_const(titles))
        m_thresholdsOf->addItem(tr("For “%1” alone").arg(title));
    m_thresholdsOf->setCurrentIndex(chosen < m_thresholdsOf->count() ? std::max(chosen, 0) : 0);
}

QString ScenarioForm::placed(const load::ScenarioProblem& problem) const
{
    const auto index = problem.path.section(u'[', 1).section(u']', 0, 0).toUInt();
    if (problem.path.startsWith("group[") && m_scenario.groups.size() > 1)
        return tr("%1: %2").arg(groupTitle(m_scenario, index), problem.message);
    if (problem.path.startsWith("fault["))
        return tr("Fault %1: %2").arg(index + 1).arg(problem.message);
    return problem.message;
}

QStringList ScenarioForm::check()
{
    const auto problems = load::problemsOf(m_scenario);
    auto sentences = m_group->mark(problems, load::itemPath("group", m_groups->current()));
    for (const auto& [grid, path] : m_grids)
        sentences += grid->mark(problems, path());
    sentences += m_faults->mark(problems);
    for (const auto& problem : problems)
        sentences << placed(problem);
    sentences.removeDuplicates();
    return sentences;
}

} // namespace lockscope::ui

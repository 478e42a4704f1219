#include "ui/load/form/ScenarioForm.h"

#include "ui/load/form/FaultForm.h"
#include "ui/load/form/FieldGrid.h"
#include "ui/load/form/ItemBar.h"
#include "ui/load/form/SweepForm.h"
#include "ui/widgets/Controls.h"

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
    , m_faults(new FaultForm(m_scenario))
    , m_sweep(new SweepForm(m_scenario))
{
    auto* pages = new QStackedWidget;
    const auto addTab = [&](const QString& title, QWidget* page) {
        m_tabs->addTab(title);
        pages->addWidget(scrollable(page));
    };
    addTab(tr("Load"), makeLoadTab());
    addTab(tr("Faults"), m_faults);
    addTab(tr("Thresholds"), makeThresholdsTab());
    addTab(tr("Sweep"), m_sweep);

    auto* column = makeLayout<QVBoxLayout>(this);
    column->addWidget(m_tabs);
    column->addWidget(pages, 1);

    connect(m_tabs, &QTabBar::currentChanged, pages, &QStackedWidget::setCurrentIndex);
    connect(m_tabs, &QTabBar::currentChanged, this, &ScenarioForm::tabChanged);
    connect(m_groups, &ItemBar::addRequested, this, &ScenarioForm::addGroup);
    connect(m_groups, &ItemBar::removeRequested, this, &ScenarioForm::removeGroup);
    connect(m_groups, &ItemBar::currentChanged, this, [this] {
        showGroup();
        Q_EMIT editingFinished();
    });
    connect(m_faults, &FaultForm::edited, this, &ScenarioForm::edited);
    connect(m_faults, &FaultForm::editingFinished, this, &ScenarioForm::editingFinished);
    connect(this, &ScenarioForm::edited, this, &ScenarioForm::showStructure);
}

QWidget* ScenarioForm::makeLoadTab()
{
    auto* tab = new QWidget;
    auto* column = makeLayout<QVBoxLayout>(tab, 0, theme::gap * 3 / 4);
    m_runGrid = makeGrid(load::FormSection::Run, Part::EditedTable::Scenario);
    column->addWidget(m_runGrid);
    column->addSpacing(theme::gap / 2);
    column->addWidget(m_groups);
    column->addWidget(makeGrid(load::FormSection::Group, Part::EditedTable::Group));

    auto* advanced = named("advanced", makeTextButton());
    advanced->setText(tr("Advanced"));
    advanced->setIcon(theme::icon("chevron-right"));
    advanced->setCheckable(true);
    connect(advanced, &QToolButton::toggled, this,
            [advanced](bool open) { advanced->setIcon(theme::icon(open ? "chevron-down" : "chevron-right")); });
    column->addWidget(advanced);
    for (auto* folded : {makeGrid(load::FormSection::AdvancedGroup, Part::EditedTable::Group),
                         makeGrid(load::FormSection::AdvancedRun, Part::EditedTable::Scenario)}) {
        folded->hide();
        connect(advanced, &QToolButton::toggled, folded, &QWidget::setVisible);
        column->addWidget(folded);
    }
    column->addStretch();
    return tab;
}

QWidget* ScenarioForm::makeThresholdsTab()
{
    auto* tab = new QWidget;
    auto* column = makeLayout<QVBoxLayout>(tab);
    column->addWidget(makeParagraph(tr("A run fails if it misses one of these, and on any violation."), Tone::Muted));
    column->addWidget(makeGrid(load::FormSection::Thresholds, Part::EditedTable::Thresholds));
    column->addSpacing(theme::gap);
    column->addWidget(makeParagraph(tr("A run stops by itself when a shared server slows down."), Tone::Muted));
    column->addWidget(makeGrid(load::FormSection::SelfStop, Part::EditedTable::Scenario));
    column->addStretch();
    return tab;
}

FieldGrid* ScenarioForm::makeGrid(load::FormSection section, Part::EditedTable table)
{
    auto binding = Binding::to([this]() -> load::Scenario& { return m_scenario; });
    if (table == Part::EditedTable::Thresholds)
        binding = Binding::to([this]() -> load::Thresholds& { return m_scenario.thresholds; });
    if (table == Part::EditedTable::Group) {
        binding = Binding::to([this]() -> load::Group& { return group(); });
        binding.matters = [this](const QString& key) { return load::keyMatters(group(), key); };
    }

    auto* grid = new FieldGrid(section, table == Part::EditedTable::Group ? "group." : "", binding);
    m_parts.push_back({grid, table});
    connect(grid, &FieldGrid::editingFinished, this, &ScenarioForm::editingFinished);
    connect(grid, &FieldGrid::edited, this, [this, table](const QString& key) {
        keepConsistent(table, key);
        Q_EMIT edited();
    });
    return grid;
}

void ScenarioForm::setScenario(const load::Scenario& scenario)
{
    m_scenario = scenario;
    m_faults->reset();
    m_groups->setCurrent(0);
    showStructure();
    for (const auto& part : m_parts)
        part.grid->showValues();
    if (showsSweep())
        m_sweep->plan();
}

bool ScenarioForm::showsSweep() const
{
    return m_tabs->currentIndex() == sweepTab;
}

std::optional<load::SweepPlan> ScenarioForm::showSweep()
{
    m_tabs->setCurrentIndex(sweepTab);
    return m_sweep->plan();
}

load::Group& ScenarioForm::group()
{
    return m_scenario.groups.at(m_groups->current());
}

void ScenarioForm::keepConsistent(Part::EditedTable table, const QString& key)
{
    if (table == Part::EditedTable::Group && key == "lock")
        fitTopologyToLocks();
    if (table == Part::EditedTable::Group && key == "name")
        m_faults->followGroups();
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
    showGroup();
    Q_EMIT edited();
}

void ScenarioForm::removeGroup()
{
    const auto index = m_groups->current();
    m_scenario.groups.erase(m_scenario.groups.begin() + static_cast<std::ptrdiff_t>(index));
    m_faults->dropGroup(index);
    fitTopologyToLocks();
    showStructure();
    showGroup();
    Q_EMIT edited();
    Q_EMIT editingFinished();
}

void ScenarioForm::showGroup()
{
    for (const auto& [grid, table] : m_parts) {
        if (table == Part::EditedTable::Group)
            grid->showValues();
    }
}

void ScenarioForm::showStructure()
{
    QStringList titles;
    for (size_t index = 0; index < m_scenario.groups.size(); ++index)
        titles << groupTitle(m_scenario, index);
    m_groups->setTitles(titles, 1, load::limits::groups);
    const auto faults = m_scenario.faults.size();
    m_tabs->setTabText(faultsTab, faults == 0 ? tr("Faults") : tr("Faults (%1)").arg(faults));
    for (const auto& part : m_parts)
        part.grid->showWhatMatters();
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
    QStringList sentences;
    for (const auto& [grid, table] : m_parts) {
        if (table == Part::EditedTable::Group)
            sentences += grid->mark(problems, QStringLiteral("group[%1].").arg(m_groups->current()));
        else
            sentences += grid->mark(problems, table == Part::EditedTable::Thresholds ? "thresholds." : "");
    }
    sentences += m_faults->mark(problems);
    for (const auto& problem : problems)
        sentences << placed(problem);
    sentences.removeDuplicates();
    return sentences;
}

} // namespace lockscope::ui

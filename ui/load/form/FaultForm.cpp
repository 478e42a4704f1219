#include "ui/load/form/FaultForm.h"

#include "lockscope/base/text/Units.h"
#include "ui/load/form/FieldGrid.h"
#include "ui/load/form/ItemBar.h"
#include "ui/widgets/Controls.h"

namespace lockscope::ui {

namespace {

constexpr Duration usualLinkDelay = 50ms;

} // namespace

FaultForm::FaultForm(load::Scenario& scenario)
    : m_scenario(scenario)
    , m_bar(new ItemBar("fault", tr("Scheduled faults"), tr("Schedule a fault"), tr("Remove this fault")))
    , m_grid(makeGrid())
    , m_explanation(makeParagraph({}, Tone::Muted))
{
    auto* column = makeLayout<QVBoxLayout>(this);
    column->addWidget(m_bar);
    column->addWidget(m_grid);
    column->addWidget(m_explanation);
    column->addStretch();

    connect(m_grid, &FieldGrid::edited, this, [this](const QString& key) {
        if (key == "kind") {
            fault() = withKind(fault(), fault().kind);
            m_grid->showValues();
        }
        showTitles();
        Q_EMIT edited();
    });
    connect(m_grid, &FieldGrid::editingFinished, this, &FaultForm::editingFinished);
    connect(m_bar, &ItemBar::currentChanged, this, [this] {
        showValues();
        Q_EMIT editingFinished();
    });
    connect(m_bar, &ItemBar::addRequested, this, &FaultForm::add);
    connect(m_bar, &ItemBar::removeRequested, this, [this] {
        remove(m_bar->current());
        showValues();
        Q_EMIT edited();
        Q_EMIT editingFinished();
    });
}

FieldGrid* FaultForm::makeGrid()
{
    const auto plain = Binding::to([this]() -> load::Fault& { return fault(); });
    const auto value = [this, plain](const QString& key) {
        return key == "group" ? QString::number(m_targetGroups[m_bar->current()]) : plain.value(key);
    };
    const auto assign = [this, plain](const QString& key, const QString& text) -> Result<> {
        if (key != "group")
            return plain.assign(key, text);
        m_targetGroups[m_bar->current()] = text.toUInt();
        fault().group = m_scenario.groups.at(text.toUInt()).name;
        return {};
    };
    return new FieldGrid(load::FormSection::Fault, "fault.",
                         {value, assign, [this](const QString& key) { return load::keyMatters(fault(), key); }});
}

load::Fault& FaultForm::fault()
{
    return m_scenario.faults.at(m_bar->current());
}

void FaultForm::reset()
{
    m_targetGroups.clear();
    for (const auto& each : m_scenario.faults)
        m_targetGroups.push_back(m_scenario.groupOf(each).value_or(0));
    showValues();
}

void FaultForm::followGroups()
{
    for (size_t index = 0; index < m_targetGroups.size(); ++index) {
        if (m_scenario.groupOf(m_scenario.faults[index]) != m_targetGroups[index])
            m_scenario.faults[index].group = m_scenario.groups[m_targetGroups[index]].name;
    }
    showValues();
}

void FaultForm::dropGroup(size_t group)
{
    for (auto index = m_targetGroups.size(); index-- > 0;) {
        if (m_targetGroups[index] == group)
            remove(index);
        else if (m_targetGroups[index] > group)
            --m_targetGroups[index];
    }
    showValues();
}

void FaultForm::add()
{
    m_scenario.faults.push_back({.at = std::chrono::floor<Milliseconds>(m_scenario.warmup + m_scenario.duration / 4),
                                 .lasting = pastTheLeaseOf(m_scenario.groups.front())});
    m_targetGroups.push_back(0);
    showTitles();
    m_bar->setCurrent(m_targetGroups.size() - 1);
    showValues();
    Q_EMIT edited();
}

void FaultForm::remove(size_t fault)
{
    m_targetGroups.erase(m_targetGroups.begin() + static_cast<std::ptrdiff_t>(fault));
    m_scenario.faults.erase(m_scenario.faults.begin() + static_cast<std::ptrdiff_t>(fault));
}

void FaultForm::showTitles()
{
    QStringList titles;
    for (const auto& each : m_scenario.faults)
        titles << tr("%1 at %2").arg(load::infoOf(each.kind).label, spellDuration(each.at));
    m_bar->setTitles(titles, 0, load::limits::faults);
    m_grid->setVisible(!titles.isEmpty());
    m_explanation->setText(titles.isEmpty() ? tr("No fault is scheduled. Add one with +, or cause one by its button "
                                                 "during the run.")
                                            : load::infoOf(fault().kind).effect);
}

void FaultForm::showValues()
{
    showTitles();
    if (m_scenario.faults.empty())
        return;
    QList<load::FormChoice> groups;
    for (size_t group = 0; group < m_scenario.groups.size(); ++group)
        groups << load::FormChoice{QString::number(group), groupTitle(m_scenario, group)};
    m_grid->setChoices("group", groups);
    m_grid->showValues();
}

QStringList FaultForm::mark(const std::vector<load::ScenarioProblem>& problems)
{
    if (m_scenario.faults.empty())
        return {};
    auto sentences = m_grid->mark(problems, QStringLiteral("fault[%1].").arg(m_bar->current()));
    for (size_t index = 0; index < m_targetGroups.size(); ++index) {
        if (m_scenario.groupOf(m_scenario.faults[index]) != m_targetGroups[index])
            sentences << tr("Group %1 needs a name of its own, by which its faults can find it.")
                             .arg(m_targetGroups[index] + 1);
    }
    return sentences;
}

load::Fault withKind(load::Fault fault, load::Fault::Kind kind)
{
    fault.kind = kind;
    if (!load::keyMatters(fault, "for"))
        fault.lasting.reset();
    if (!load::keyMatters(fault, "until"))
        fault.until.reset();
    if (!load::keyMatters(fault, "node"))
        fault.node.reset();
    if (!load::keyMatters(fault, "delay"))
        fault.delay = fault.jitter = std::nullopt;
    else if (!fault.delay && !fault.jitter)
        fault.delay = fault.jitter = usualLinkDelay;
    return fault;
}

Duration pastTheLeaseOf(const load::Group& group)
{
    const auto lease = group.lease && group.lease != load::endlessLease ? *group.lease : group.watchdog;
    return std::min<Duration>(lease * 3 / 2, load::limits::anyDuration);
}

QString groupTitle(const load::Scenario& scenario, size_t group)
{
    const auto& name = scenario.groups.at(group).name;
    return name.isEmpty() ? Tr::tr("Group %1").arg(group + 1) : name;
}

} // namespace lockscope::ui

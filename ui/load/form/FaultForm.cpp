#include "ui/load/form/FaultForm.h"

#include "lockscope/base/text/Units.h"
#include "ui/load/FaultKinds.h"
#include "ui/load/form/FieldGrid.h"
#include "ui/load/form/ItemBar.h"
#include "ui/widgets/Controls.h"

namespace lockscope::ui {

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
        return key == "group" ? QString::number(m_befallen[m_bar->current()]) : plain.value(key);
    };
    const auto assign = [this, plain](const QString& key, const QString& text) -> Result<> {
        if (key != "group")
            return plain.assign(key, text);
        m_befallen[m_bar->current()] = text.toUInt();
        fault().group = m_scenario.groups.at(text.toUInt()).name;
        return {};
    };
    return new FieldGrid(Section::Fault, "fault.",
                         {value, assign, [this](const QString& key) { return fault().takes(key); }});
}

load::Fault& FaultForm::fault()
{
    return m_scenario.faults.at(m_bar->current());
}

void FaultForm::reset()
{
    m_befallen.clear();
    for (const auto& each : m_scenario.faults)
        m_befallen.push_back(m_scenario.groupOf(each).value_or(0));
    showValues();
}

void FaultForm::followGroups()
{
    for (size_t index = 0; index < m_befallen.size(); ++index) {
        if (m_scenario.groupOf(m_scenario.faults[index]) != m_befallen[index])
            m_scenario.faults[index].group = m_scenario.groups[m_befallen[index]].name;
    }
    showValues();
}

void FaultForm::dropGroup(size_t group)
{
    for (auto index = m_befallen.size(); index-- > 0;) {
        if (m_befallen[index] == group)
            remove(index);
        else if (m_befallen[index] > group)
            --m_befallen[index];
    }
    showValues();
}

void FaultForm::add()
{
    m_scenario.faults.push_back({.at = std::chrono::floor<Milliseconds>(m_scenario.warmup + m_scenario.duration / 4),
                                 .lasting = pastTheLeaseOf(m_scenario.groups.front())});
    m_befallen.push_back(0);
    showTitles();
    m_bar->setCurrent(m_befallen.size() - 1);
    showValues();
    Q_EMIT edited();
}

void FaultForm::remove(size_t fault)
{
    m_befallen.erase(m_befallen.begin() + static_cast<std::ptrdiff_t>(fault));
    m_scenario.faults.erase(m_scenario.faults.begin() + static_cast<std::ptrdiff_t>(fault));
}

void FaultForm::showTitles()
{
    QStringList titles;
    for (const auto& each : m_scenario.faults)
        titles << tr("%1 at %2").arg(offerOf(each.kind).name, spellDuration(each.at));
    m_bar->setTitles(titles, 0, load::limits::faults);
    m_grid->setVisible(!titles.isEmpty());
    m_explanation->setText(titles.isEmpty() ? tr("No fault is scheduled. Add one with +, or cause one by its button "
                                                 "during the run.")
                                            : offerOf(fault().kind).effect);
}

void FaultForm::showValues()
{
    showTitles();
    if (m_scenario.faults.empty())
        return;
    QList<FormField::Choice> groups;
    for (size_t group = 0; group < m_scenario.groups.size(); ++group)
        groups << FormField::Choice{QString::number(group), groupTitle(m_scenario, group)};
    m_grid->setChoices("group", groups);
    m_grid->showValues();
}

QStringList FaultForm::mark(const std::vector<load::ScenarioProblem>& problems)
{
    if (m_scenario.faults.empty())
        return {};
    auto sentences = m_grid->mark(problems, QStringLiteral("fault[%1].").arg(m_bar->current()));
    for (size_t index = 0; index < m_befallen.size(); ++index) {
        if (m_scenario.groupOf(m_scenario.faults[index]) != m_befallen[index])
            sentences
                << tr("Group %1 needs a name of its own, by which its faults can find it.").arg(m_befallen[index] + 1);
    }
    return sentences;
}

} // namespace lockscope::ui

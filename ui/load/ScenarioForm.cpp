#include "ui/load/ScenarioForm.h"

#include "lockscope/load/ScenarioFile.h"
#include "lockscope/load/ScenarioRules.h"
#include "ui/widgets/Controls.h"

#include <QComboBox>
#include <QLineEdit>
#include <QTabBar>

namespace lockscope::ui {

namespace {

constexpr int formColumns = 6;

/// A RedLock needs its own topology, for which the form has no field. Any other is the file's, and is kept.
load::Topology topologyFor(const load::Scenario& scenario)
{
    const auto& groups = scenario.groups;
    const auto otherwise = scenario.topology == load::Topology::RedLock ? load::Topology::Single : scenario.topology;
    const bool hasRedLock = std::ranges::find(groups, load::Locking::RedLock, &load::Group::lock) != groups.end();
    return hasRedLock ? load::Topology::RedLock : otherwise;
}

} // namespace

ScenarioForm::ScenarioForm()
    : m_scenario{.groups = {{}}}
    , m_groups(named("groups", new QTabBar))
    , m_removeGroup(named("removeGroup", makeIconButton("remove", tr("Remove this group and its faults"))))
    , m_unshown(named("unshown", makeParagraph({}, Tone::Muted)))
{
    auto* column = makeLayout<QVBoxLayout>(this);
    column->addWidget(makeSection(Section::Run));
    column->addLayout(makeGroupBar());
    column->addWidget(makeSection(Section::Group));

    auto* advanced = named("advanced", makeTextButton());
    advanced->setText(tr("Advanced"));
    advanced->setIcon(theme::icon("chevron-right"));
    advanced->setCheckable(true);
    connect(advanced, &QToolButton::toggled, this,
            [advanced](bool open) { advanced->setIcon(theme::icon(open ? "chevron-down" : "chevron-right")); });
    column->addWidget(advanced);
    for (auto* folded : {makeSection(Section::AdvancedGroup), makeSection(Section::AdvancedRun)}) {
        folded->hide();
        connect(advanced, &QToolButton::toggled, folded, &QWidget::setVisible);
        column->addWidget(folded);
    }
    column->addWidget(m_unshown);
    column->addStretch();
}

QLayout* ScenarioForm::makeGroupBar()
{
    m_groups->setAccessibleName(tr("Groups of contenders"));
    m_groups->setDrawBase(false);
    m_groups->setExpanding(false);
    m_groups->setElideMode(Qt::ElideRight);
    auto* add = named("addGroup", makeIconButton("add", tr("Add a group")));

    connect(add, &QToolButton::clicked, this, &ScenarioForm::addGroup);
    connect(m_removeGroup, &QToolButton::clicked, this, &ScenarioForm::removeGroup);
    connect(m_groups, &QTabBar::currentChanged, this, [this] {
        showValues();
        Q_EMIT editingFinished();
    });

    auto* row = makeLayout<QHBoxLayout>(nullptr, 0, 0);
    row->addWidget(m_groups, 1);
    row->addWidget(add);
    row->addWidget(m_removeGroup);
    return row;
}

QWidget* ScenarioForm::makeSection(Section section)
{
    auto* widget = new QWidget;
    auto* grid = makeLayout<QGridLayout>(widget);
    for (int column = 0; column < formColumns; ++column)
        grid->setColumnStretch(column, 1);

    const bool ofGroup = section == Section::Group || section == Section::AdvancedGroup;
    int place = 0;
    for (const auto& field : fieldsOf(section)) {
        auto* label = makeLabel(field.label, TextStyle::Caption, Tone::Muted);
        auto* editor = makeEditor(field, m_inputs.size());
        editor->setObjectName(ofGroup ? "group." + field.key : field.key);
        editor->setToolTip(plainToolTip(field.help));
        editor->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        label->setSizePolicy(editor->sizePolicy());
        label->setBuddy(editor);
        m_inputs.push_back({field, ofGroup, label, editor});

        auto* cell = makeLayout<QVBoxLayout>(nullptr, 0, 2);
        cell->addWidget(label);
        cell->addWidget(editor);
        grid->addLayout(cell, place / formColumns, place % formColumns, 1, field.span);
        place += field.span;
    }
    return widget;
}

QWidget* ScenarioForm::makeEditor(const Field& field, size_t index)
{
    if (field.choices.isEmpty()) {
        auto* line = new QLineEdit;
        line->setPlaceholderText(field.placeholder);
        connect(line, &QLineEdit::textChanged, this,
                [this, index](const QString& text) { take(m_inputs[index], text); });
        connect(line, &QLineEdit::editingFinished, this, &ScenarioForm::editingFinished);
        return line;
    }

    auto* box = new QComboBox;
    for (const auto& [text, label] : field.choices)
        box->addItem(label, text);
    connect(box, &QComboBox::currentIndexChanged, this, [this, box, index] {
        take(m_inputs[index], box->currentData().toString());
        Q_EMIT editingFinished();
    });
    return box;
}

void ScenarioForm::setScenario(const load::Scenario& scenario)
{
    m_scenario = scenario;
    m_befallen.clear();
    for (const auto& fault : scenario.faults)
        m_befallen.push_back(scenario.groupOf(fault).value_or(0));
    for (auto& input : m_inputs)
        input.error.clear();
    showStructure();
    const QSignalBlocker blocker(m_groups);
    m_groups->setCurrentIndex(0);
    showValues();
}

load::Group& ScenarioForm::group()
{
    return m_scenario.groups.at(static_cast<size_t>(m_groups->currentIndex()));
}

void ScenarioForm::take(Input& input, const QString& text)
{
    const auto& key = input.field.key;
    const auto taken = input.ofGroup ? load::setValue(group(), key, text) : setRunValue(m_scenario, key, text);
    input.error = taken ? QString() : tr("%1: %2").arg(input.field.label, taken.error().message);

    if (key == "lock")
        m_scenario.topology = topologyFor(m_scenario);
    if (input.ofGroup && key == "name")
        keepFaultsOnTheirGroups();
    showStructure();
    Q_EMIT edited();
}

void ScenarioForm::keepFaultsOnTheirGroups()
{
    for (size_t fault = 0; fault < m_befallen.size(); ++fault)
        m_scenario.faults[fault].group = m_scenario.groups[m_befallen[fault]].name;
}

void ScenarioForm::addGroup()
{
    auto copy = group();
    copy.name.clear();
    m_scenario.groups.push_back(copy);
    showStructure();
    m_groups->setCurrentIndex(m_groups->count() - 1);
    Q_EMIT edited();
}

void ScenarioForm::removeGroup()
{
    const auto index = m_groups->currentIndex();
    for (auto fault = std::ssize(m_befallen) - 1; fault >= 0; --fault) {
        const auto befallen = m_befallen.begin() + fault;
        if (std::cmp_equal(*befallen, index)) {
            m_befallen.erase(befallen);
            m_scenario.faults.erase(m_scenario.faults.begin() + fault);
        } else if (std::cmp_greater(*befallen, index)) {
            --*befallen;
        }
    }
    m_scenario.groups.erase(m_scenario.groups.begin() + index);
    m_scenario.topology = topologyFor(m_scenario);
    showStructure();
    showValues();
    Q_EMIT edited();
    Q_EMIT editingFinished();
}

void ScenarioForm::showValues()
{
    for (auto& input : m_inputs) {
        if (!input.ofGroup && !input.error.isEmpty())
            continue;
        const auto& key = input.field.key;
        const auto text = input.ofGroup ? load::valueOf(group(), key) : runValue(m_scenario, key);
        const QSignalBlocker blocker(input.editor);
        input.error.clear();
        if (auto* box = qobject_cast<QComboBox*>(input.editor)) {
            box->setCurrentIndex(std::max(0, box->findData(text)));
        } else if (auto* line = qobject_cast<QLineEdit*>(input.editor)) {
            line->setText(text);
            line->setCursorPosition(0);
        }
    }
    showStructure();
}

void ScenarioForm::showStructure()
{
    const QSignalBlocker blocker(m_groups);
    const auto count = static_cast<int>(m_scenario.groups.size());
    while (m_groups->count() > count)
        m_groups->removeTab(m_groups->count() - 1);
    while (m_groups->count() < count)
        m_groups->addTab({});
    for (int index = 0; const auto& each : m_scenario.groups) {
        m_groups->setTabText(index, each.name.isEmpty() ? tr("Group %1").arg(index + 1) : withoutMnemonic(each.name));
        ++index;
    }
    m_removeGroup->setEnabled(count > 1);

    for (const auto& input : m_inputs) {
        // A field with an error stays open, or the error could not be put right.
        const bool applies =
            input.field.appliesTo == nullptr || input.field.appliesTo(group()) || !input.error.isEmpty();
        input.editor->setEnabled(applies);
        input.label->setEnabled(applies);
    }

    QStringList unshown;
    if (!m_scenario.faults.empty())
        unshown << tr("Its faults are set in the file, and are kept.");
    if (m_scenario.thresholds != load::Thresholds())
        unshown << tr("Its thresholds are set in the file, and are kept.");
    m_unshown->setText(unshown.join(u'\n'));
    m_unshown->setVisible(!unshown.isEmpty());
}

QStringList ScenarioForm::check()
{
    const auto problems = load::problemsOf(m_scenario);
    const auto groupPath = QStringLiteral("group[%1].").arg(m_groups->currentIndex());

    QStringList sentences;
    for (const auto& input : m_inputs) {
        const auto path = input.ofGroup ? groupPath + input.field.key : input.field.key;
        const bool hasProblem = std::ranges::find(problems, path, &load::Problem::path) != problems.end();
        setTone(input.editor, hasProblem || !input.error.isEmpty() ? Tone::Danger : Tone::Text);
        if (hasProblem)
            input.editor->setEnabled(true);
        if (!input.error.isEmpty())
            sentences << input.error;
    }
    for (const auto& [path, message] : problems) {
        const auto ofGroup = path.startsWith("group[") && m_groups->count() > 1;
        const auto index = path.section(u'[', 1).section(u']', 0, 0).toInt();
        sentences << (ofGroup ? tr("Group %1: %2").arg(index + 1).arg(message) : message);
    }
    for (size_t fault = 0; fault < m_befallen.size(); ++fault) {
        if (m_scenario.groupOf(m_scenario.faults[fault]) != m_befallen[fault])
            sentences
                << tr("Group %1 needs a name of its own, by which its faults can find it.").arg(m_befallen[fault] + 1);
    }
    sentences.removeDuplicates();
    return sentences;
}

} // namespace lockscope::ui

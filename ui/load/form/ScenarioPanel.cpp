#include "ui/load/form/ScenarioPanel.h"

#include "lockscope/base/text/Language.h"
#include "lockscope/load/scenario/ScenarioFile.h"
#include "ui/load/form/ScenarioForm.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/FileChoice.h"
#include "ui/widgets/MessageBar.h"

#include <QAction>
#include <QComboBox>
#include <QFileInfo>

namespace lockscope::ui {

ScenarioPanel::ScenarioPanel()
    : m_picker(named("scenarios", new QComboBox))
    , m_form(new ScenarioForm)
    , m_problems(named("problems", new MessageBar))
    , m_open(named("openScenario", new QAction(theme::icon("open"), tr("&Open Scenario…"), this)))
    , m_save(named("saveScenario", new QAction(theme::icon("save"), tr("&Save Scenario As…"), this)))
{
    m_open->setShortcut(QKeySequence::Open);
    m_save->setShortcut(QKeySequence::Save);
    m_picker->setAccessibleName(tr("Scenario"));
    m_picker->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    m_picker->setMaxVisibleItems(20);

    auto* top = makeLayout<QHBoxLayout>(nullptr, 0, theme::gap / 2);
    top->addWidget(m_picker, 1);
    top->addWidget(makeActionButton(m_open));
    top->addWidget(makeActionButton(m_save));

    auto* column = makeLayout<QVBoxLayout>(this, 0, theme::gap / 2);
    column->addLayout(top);
    column->addWidget(m_form, 1);
    column->addWidget(m_problems);

    for (const auto& name : load::builtInScenarioNames()) {
        const auto scenario = load::builtInScenario(name).value();
        addEntry(scenario.name.isEmpty() ? name : translated("scenarios", scenario.name), {scenario});
    }
    m_picker->setCurrentIndex(static_cast<int>(load::builtInScenarioNames().indexOf(load::defaultScenarioName)));
    showEntry();

    connect(m_picker, &QComboBox::currentIndexChanged, this, &ScenarioPanel::showEntry);
    connect(m_form, &ScenarioForm::edited, this, &ScenarioPanel::keepEdit);
    connect(m_form, &ScenarioForm::editingFinished, this, &ScenarioPanel::check);
    connect(m_form, &ScenarioForm::tabChanged, this, &ScenarioPanel::changed);
    connect(m_form, &ScenarioForm::fileFailed, this, &ScenarioPanel::fileFailed);
    connect(m_open, &QAction::triggered, this, &ScenarioPanel::askToOpen);
    connect(m_save, &QAction::triggered, this, &ScenarioPanel::askToSave);
}

Result<> ScenarioPanel::open(const QString& pathOrName)
{
    return load::openScenario(pathOrName).map([&](const load::Scenario& scenario) {
        const auto builtIn = static_cast<int>(load::builtInScenarioNames().indexOf(pathOrName));
        if (builtIn >= 0 && !QFileInfo::exists(pathOrName))
            m_picker->setCurrentIndex(builtIn);
        else
            addFile(scenario, pathOrName);
        showEntry();
    });
}

Result<> ScenarioPanel::save(const QString& path)
{
    return load::saveScenario(scenario(), path).map([&] {
        entry().isUnsaved = false;
        addFile(scenario(), path);
    });
}

void ScenarioPanel::adopt(const load::Scenario& scenario, const QString& origin)
{
    const auto name = scenario.name.isEmpty() ? tr("Scenario") : translated("scenarios", scenario.name);
    addEntry(tr("%1 (%2)").arg(name, origin), {scenario});
    showEntry();
}

const load::Scenario& ScenarioPanel::scenario() const
{
    return m_form->scenario();
}

bool ScenarioPanel::check()
{
    const auto problems = m_form->check();
    if (problems.isEmpty())
        m_problems->clear();
    else
        m_problems->say(Tone::Danger, problems.join(u'\n'));
    return problems.isEmpty();
}

QStringList ScenarioPanel::unsaved() const
{
    QStringList titles;
    for (int index = 0; index < m_picker->count(); ++index) {
        if (m_entries[index].isUnsaved)
            titles << m_picker->itemText(index);
    }
    return titles;
}

std::optional<SweepForm::Mode> ScenarioPanel::sweepInView() const
{
    return m_form->sweepInView();
}

std::optional<load::SweepPlan> ScenarioPanel::showSweep(SweepForm::Mode mode)
{
    return check() ? m_form->showSweep(mode) : std::nullopt;
}

void ScenarioPanel::askToOpen()
{
    chooseFileToOpen(this, tr("Open Scenario"), {tr("Scenarios"), {"toml"}}, entry().path, [this](const QString& path) {
        if (const auto opened = open(path); !opened)
            Q_EMIT fileFailed(opened.error());
    });
}

void ScenarioPanel::askToSave()
{
    if (!check())
        return;
    chooseFileToSave(this, tr("Save Scenario"), {FileKind{tr("Scenarios"), {"toml"}}}, entry().path,
                     [this](const QString& path) {
                         if (const auto saved = save(path); !saved)
                             Q_EMIT fileFailed(saved.error());
                     });
}

void ScenarioPanel::addFile(const load::Scenario& scenario, const QString& path)
{
    addEntry(QFileInfo(path).fileName(), {scenario, path});
    Q_EMIT fileUsed(path);
}

/// Selects it, in place of an earlier reading of the same file, and leaves the form as it is.
void ScenarioPanel::addEntry(const QString& title, ListedScenario entry)
{
    const auto same = std::ranges::find_if(m_entries, [&entry](const ListedScenario& other) {
        return !entry.path.isEmpty() && other.path == entry.path && !other.isDraft && !entry.isDraft;
    });
    const auto index = static_cast<int>(same - m_entries.begin());
    const QSignalBlocker blocker(m_picker);
    if (same == m_entries.end()) {
        m_entries.push_back(std::move(entry));
        m_picker->addItem(title);
    } else {
        *same = std::move(entry);
    }
    m_picker->setCurrentIndex(index);
}

void ScenarioPanel::showEntry()
{
    m_form->setScenario(entry().scenario);
    check();
    Q_EMIT changed();
}

void ScenarioPanel::keepEdit()
{
    if (entry().isDraft)
        entry().scenario = scenario();
    else
        addEntry(tr("%1 (edited)").arg(m_picker->currentText()), {scenario(), entry().path, true});

    entry().isUnsaved = true;
    // Half-typed text is not worth a complaint, but a complaint should go as soon as it is put right.
    if (!m_problems->isHidden())
        check();
    Q_EMIT changed();
}

ScenarioPanel::ListedScenario& ScenarioPanel::entry()
{
    return m_entries.at(static_cast<size_t>(m_picker->currentIndex()));
}

} // namespace lockscope::ui

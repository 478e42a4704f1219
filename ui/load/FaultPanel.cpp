#include "ui/load/FaultPanel.h"

#include "lockscope/base/text/Units.h"
#include "lockscope/load/scenario/ScenarioFile.h"
#include "ui/load/form/FaultForm.h"
#include "ui/widgets/Controls.h"

#include <QComboBox>
#include <QLineEdit>
#include <QMenu>

namespace lockscope::ui {

namespace {

QList<load::FaultKindInfo> faultsWithButtons()
{
    auto kinds = load::faultKinds();
    kinds.removeIf([](const load::FaultKindInfo& info) { return !info.hasButton; });
    return kinds;
}

} // namespace

FaultPanel::FaultPanel()
    : m_menu(new QMenu(tr("Cause a &Fault"), this))
    , m_group(named("faultGroup", new QComboBox))
    , m_lasting(named("faultLasting", new QLineEdit))
    , m_note(named("faultNote", makeParagraph({}, Tone::Muted)))
{
    m_group->setAccessibleName(tr("Target group of the fault"));
    m_group->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    m_lasting->setAccessibleName(tr("How long a fault lasts"));
    m_lasting->setToolTip(plainToolTip(tr("The duration of the fault. The default is one and a half leases.")));
    m_lasting->setPlaceholderText(tr("no limit"));
    theme::keepScaled(this, [this] { m_lasting->setFixedWidth(theme::widthOfDigits(10)); });
    setTextStyle(m_note, TextStyle::Caption);

    auto* top = makeLayout<QHBoxLayout>();
    top->addWidget(makeLabel(tr("Cause a fault in"), TextStyle::Strong));
    top->addWidget(m_group, 1);
    top->addWidget(makeLabel(tr("for"), TextStyle::Body, Tone::Muted));
    top->addWidget(m_lasting);

    constexpr int columns = 4;
    auto* buttons = makeLayout<QGridLayout>(nullptr, 0, theme::gap / 2);
    for (int index = 0; const auto& info : faultsWithButtons()) {
        auto* action = m_menu->addAction(info.label, this, [this, kind = info.kind] { request(kind); });
        action->setObjectName(QStringLiteral("cause.%1").arg(nameOf(info.kind, load::faultNames)));
        action->setShortcut(Qt::ALT | static_cast<Qt::Key>(Qt::Key_1 + index));
        auto* button = makeActionButton(action);
        button->setProperty("look", "fault");
        button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        buttons->addWidget(button, index / columns, index % columns);
        ++index;
    }

    auto* column = makeLayout<QVBoxLayout>(this, 0, theme::gap * 3 / 4);
    column->addLayout(top);
    column->addLayout(buttons);
    column->addWidget(m_note);

    connect(m_group, &QComboBox::activated, this, &FaultPanel::showDefaults);
    withdraw();
}

void FaultPanel::offerFor(const load::Scenario& scenario, const load::Target& target)
{
    m_scenario = scenario;
    m_marks.clear();
    m_expected.reset();
    m_group->clear();
    for (size_t group = 0; group < scenario.groups.size(); ++group) {
        // A fault finds any group but the first by its name.
        if (group == 0 || !scenario.groups[group].name.isEmpty())
            m_group->addItem(groupTitle(scenario, group), static_cast<int>(group));
    }
    showDefaults();

    QStringList refusals;
    for (int index = 0; const auto& info : faultsWithButtons()) {
        const auto allowed = load::validate(withKind({}, info.kind), scenario, target);
        auto* action = m_menu->actions().at(index++);
        action->setEnabled(allowed.has_value());
        action->setToolTip(plainToolTip(allowed ? info.effect : allowed.error().message));
        if (!allowed && !refusals.contains(allowed.error().message))
            refusals << allowed.error().message;
    }
    showIfAny(m_note, refusals.join(u' '));
    setTone(m_note, Tone::Muted);
    show();
}

void FaultPanel::withdraw()
{
    hide();
    for (auto* action : m_menu->actions())
        action->setEnabled(false);
}

void FaultPanel::expect(const load::Fault& fault)
{
    const auto name = load::infoOf(fault.kind).label;
    m_expected = fault.kind;
    showIfAny(m_note,
              fault.targetsNode()
                  ? tr("“%1” will be injected if the node is running.").arg(name)
                  : tr("“%1” will be injected as soon as “%2” holds a lock.").arg(name, m_group->currentText()));
    setTone(m_note, Tone::Accent);
}

void FaultPanel::follow(const load::RunResult& soFar)
{
    const auto known = std::exchange(m_marks, soFar.marks);
    if (!m_expected)
        return;
    const auto info = load::infoOf(*m_expected);
    const auto injected = std::ranges::find_if(m_marks, [&](const analysis::TimelineMark& mark) {
        return mark.kind == info.mark && std::ranges::find(known, mark.at, &analysis::TimelineMark::at) == known.end();
    });
    if (injected == m_marks.end())
        return;
    m_expected.reset();
    m_note->setText(tr("“%1” was injected %2 into the run.").arg(info.label, formatDuration(injected->at)));
    setTone(m_note, Tone::Warning);
}

void FaultPanel::showDefaults()
{
    m_lasting->setText(spellDuration(pastTheLeaseOf(m_scenario.groups.at(m_group->currentData().toUInt()))));
}

void FaultPanel::request(load::Fault::Kind kind)
{
    load::Fault fault{.group = m_scenario.groups.at(m_group->currentData().toUInt()).name};
    // A restart is over as soon as it can be.
    const auto read = load::setValue(fault, "for", kind == load::Fault::Kind::Restart ? QString() : m_lasting->text());
    setTone(m_lasting, read ? Tone::Text : Tone::Danger);
    if (read)
        Q_EMIT requested(withKind(fault, kind));
    else
        Q_EMIT refused(read.error());
}

} // namespace lockscope::ui

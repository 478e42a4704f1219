#include "ui/load/FaultPanel.h"

#include "lockscope/base/Units.h"
#include "lockscope/load/ScenarioFile.h"
#include "ui/load/FaultKinds.h"
#include "ui/widgets/Controls.h"

#include <QComboBox>
#include <QLineEdit>
#include <QMenu>

namespace lockscope::ui {

FaultPanel::FaultPanel()
    : m_menu(new QMenu(tr("Cause a &Fault"), this))
    , m_group(named("faultGroup", new QComboBox))
    , m_lasting(named("faultLasting", new QLineEdit))
    , m_refusal(named("faultRefusal", makeParagraph({}, Tone::Muted)))
{
    m_group->setAccessibleName(tr("The group that a fault befalls"));
    m_group->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    m_lasting->setAccessibleName(tr("How long a fault lasts"));
    m_lasting->setToolTip(plainToolTip(tr("How long it lasts. It starts out as one and a half leases.")));
    m_lasting->setPlaceholderText(tr("ever"));
    m_lasting->setFixedWidth(fontMetrics().horizontalAdvance(u'0') * 10);
    m_refusal->setFont(theme::font(TextStyle::Caption));

    auto* top = makeLayout<QHBoxLayout>();
    top->addWidget(makeLabel(tr("Cause a fault"), TextStyle::Strong));
    top->addWidget(m_group, 1);
    top->addWidget(makeLabel(tr("for"), TextStyle::Body, Tone::Muted));
    top->addWidget(m_lasting);

    constexpr int columns = 4;
    auto* buttons = makeLayout<QGridLayout>(nullptr, 0, theme::gap / 2);
    for (int index = 0; const auto& offer : faultOffers()) {
        auto* action = m_menu->addAction(offer.name, this, [this, kind = offer.kind] { request(kind); });
        action->setObjectName(QStringLiteral("cause.%1").arg(nameOf(offer.kind, load::faultNames)));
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
    column->addWidget(m_refusal);

    connect(m_group, &QComboBox::activated, this, &FaultPanel::showDefaults);
    withdraw();
}

void FaultPanel::offerFor(const load::Scenario& scenario, const load::Target& target)
{
    m_scenario = scenario;
    m_group->clear();
    for (size_t group = 0; group < scenario.groups.size(); ++group) {
        // A fault finds any group but the first by its name.
        if (group == 0 || !scenario.groups[group].name.isEmpty())
            m_group->addItem(groupTitle(scenario, group), static_cast<int>(group));
    }
    showDefaults();

    QStringList refusals;
    for (int index = 0; const auto& offer : faultOffers()) {
        const auto allowed = load::validate(withKind({}, offer.kind), scenario, target);
        auto* action = m_menu->actions().at(index++);
        action->setEnabled(allowed.has_value());
        action->setToolTip(plainToolTip(allowed ? offer.effect : allowed.error().message));
        if (!allowed && !refusals.contains(allowed.error().message))
            refusals << allowed.error().message;
    }
    m_refusal->setText(refusals.join(u' '));
    m_refusal->setVisible(!refusals.isEmpty());
    show();
}

void FaultPanel::withdraw()
{
    hide();
    for (auto* action : m_menu->actions())
        action->setEnabled(false);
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

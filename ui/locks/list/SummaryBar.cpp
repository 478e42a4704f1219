#include "ui/locks/list/SummaryBar.h"

#include "lockscope/base/text/Units.h"
#include "ui/locks/text/Wording.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/CountTile.h"
#include "ui/widgets/ElidedLabel.h"

#include <QActionGroup>

namespace lockscope::ui {

using inspect::LockHealth;

SummaryBar::SummaryBar()
    : m_headline(named("headline", new ElidedLabel(TextStyle::Heading)))
    , m_warnings(named("serverWarnings", makeTextButton("chip")))
    , m_choices(new QActionGroup(this))
{
    auto* row = makeLayout<QHBoxLayout>(this, 0, theme::gap * 3 / 4);
    row->addWidget(m_headline, 1);
    row->addWidget(m_warnings);
    m_warnings->hide();

    auto* all = named("showAnyHealth", m_choices->addAction(tr("All locks")));
    all->setCheckable(true);
    all->setChecked(true);
    addTile(LockHealth::Stuck,
            tr("A verdict that needs attention, or one holder that has kept others waiting for 30 s."));
    addTile(LockHealth::Contended, tr("Others wait for these, but not for long so far."));
    addTile(LockHealth::Healthy, tr("Nobody waits for these, and nothing is wrong with their leases."));
    addTile(LockHealth::Unknown,
            tr("It is too early to say, these are guesses, or they or their waiters cannot be seen."));

    connect(m_choices, &QActionGroup::triggered, this, &SummaryBar::applyChoice);
    connect(m_warnings, &QToolButton::clicked, this, &SummaryBar::warningsRequested);
}

void SummaryBar::addTile(LockHealth health, const QString& help)
{
    auto* tile = m_tiles[health] = new CountTile(markOf(health));
    tile->setObjectName(nameOf(health, inspect::healthNames));
    tile->setToolTip(plainToolTip(help));
    layout()->addWidget(tile);

    auto* choice = m_choices->addAction(tile->text());
    choice->setCheckable(true);
    choice->setData(static_cast<int>(health));
    connect(tile, &QAbstractButton::clicked, this,
            [this, choice](bool isChosen) { (isChosen ? choice : choices().first())->trigger(); });
}

void SummaryBar::applyChoice()
{
    for (const auto& [health, tile] : m_tiles)
        tile->setChecked(health == filter());
    Q_EMIT changed();
}

std::optional<LockHealth> SummaryBar::filter() const
{
    const auto chosen = m_choices->checkedAction()->data();
    return chosen.isValid() ? std::optional(static_cast<LockHealth>(chosen.toInt())) : std::nullopt;
}

void SummaryBar::showAll()
{
    choices().first()->setChecked(true);
    applyChoice();
}

QList<QAction*> SummaryBar::choices() const
{
    return m_choices->actions();
}

void SummaryBar::showSnapshot(const inspect::Snapshot& snapshot)
{
    m_headline->setText(headlineOf(snapshot));
    setTone(m_headline, snapshot.overview.of(LockHealth::Stuck) > 0 ? Tone::Danger : Tone::Text);
    for (const auto& [health, tile] : m_tiles)
        tile->setCount(snapshot.overview.of(health));
}

void SummaryBar::showUnknown(const QString& headline)
{
    m_headline->setText(headline);
    setTone(m_headline, Tone::Muted);
    for (const auto& [health, tile] : m_tiles)
        tile->setCount({});
}

void SummaryBar::showWarnings(const QStringList& warnings)
{
    m_warnings->setVisible(!warnings.isEmpty());
    showMark(m_warnings, {warnings.size() == 1 ? tr("1 warning") : tr("%1 warnings").arg(formatCount(warnings.size())),
                          "warning", Tone::Warning});
    m_warnings->setToolTip(plainToolTip(warnings.join(u'\n')));
    m_warnings->setAccessibleDescription(warnings.join(u'\n'));
}

} // namespace lockscope::ui

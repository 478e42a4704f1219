#include "ui/locks/list/CountBar.h"

#include "ui/locks/Wording.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/CountTile.h"

#include <QActionGroup>
#include <QButtonGroup>

namespace lockscope::ui {

CountBar::CountBar()
    : m_tiles(new QButtonGroup(this))
    , m_choices(new QActionGroup(this))
{
    using inspect::Verdict;
    auto* row = makeLayout<QHBoxLayout>(this, 0, theme::gap * 3 / 4);
    addTile("all", {}, {tr("All locks"), "locked", Tone::Accent});
    addTile("hasWaiters", {.needsWaiters = true}, {tr("Has waiters"), "waiters", Tone::Warning},
            tr("Locks that keep others waiting, whatever their state."));
    addTile("stranded", {.verdict = Verdict::Free}, {tr("Stranded"), "unlocked", Tone::Warning},
            tr("Names that clients wait for although nobody holds them. They are not among all locks."));
    for (const auto& [verdict, name] : inspect::verdictNames) {
        if (verdict == Verdict::QueueBlocked || verdict == Verdict::Busy)
            row->addSpacing(theme::gap * 3 / 4);
        // Whether these are well depends on their waiters, so a count of them is never green.
        if (verdict != Verdict::Free)
            addTile(name, {.verdict = verdict}, markOf(verdict, inspect::Health::Undecided));
    }
    showAll();

    connect(m_tiles, &QButtonGroup::idToggled, this, [this](int id, bool isChosen) {
        m_choices->actions().at(id)->setChecked(isChosen);
        if (isChosen)
            Q_EMIT changed();
    });
    m_choices->actions().first()->setChecked(true);
}

void CountBar::addTile(const QString& name, const LockFilter& filter, const Mark& mark, const QString& help)
{
    auto* tile = new CountTile(mark);
    tile->setObjectName(name);
    tile->setToolTip(plainToolTip(help));
    layout()->addWidget(tile);
    m_tiles->addButton(tile, static_cast<int>(m_filters.size()));
    m_filters << filter;

    auto* choice = m_choices->addAction(mark.word);
    choice->setCheckable(true);
    connect(choice, &QAction::triggered, tile, &QAbstractButton::click);
}

LockFilter CountBar::filter() const
{
    return m_filters.at(m_tiles->checkedId());
}

void CountBar::showAll()
{
    findChild<CountTile*>("all")->setChecked(true);
}

void CountBar::showStranded()
{
    findChild<CountTile*>("stranded")->setChecked(true);
}

void CountBar::showCounts(const LockListing* listing)
{
    for (auto* tile : findChildren<CountTile*>())
        tile->setCount(listing ? std::optional(listing->countOf(m_filters.at(m_tiles->id(tile)))) : std::nullopt);
}

QList<QAction*> CountBar::choices() const
{
    return m_choices->actions();
}

} // namespace lockscope::ui

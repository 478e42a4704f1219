#include "ui/locks/list/CountBar.h"

#include "ui/locks/text/Wording.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/CountTile.h"

#include <QActionGroup>
#include <QButtonGroup>

namespace lockscope::ui {

CountBar::CountBar()
    : m_buttons(new QButtonGroup(this))
    , m_choices(new QActionGroup(this))
{
    using inspect::Verdict;
    std::ignore = makeLayout<QHBoxLayout>(this, 0, theme::gap * 3 / 4);
    addTile("all", {}, {tr("All locks"), "locked", Tone::Accent});
    addTile("hasWaiters", {.needsWaiters = true}, {tr("Has waiters"), "waiters", Tone::Warning},
            tr("Locks that keep others waiting, whatever their verdict."));
    addTile("stranded", {.verdict = Verdict::Free}, {tr("Stranded"), "unlocked", Tone::Warning},
            styleOf(Verdict::Free).meaning);
    for (const auto& [verdict, name] : inspect::verdictNames) {
        // Whether these are well depends on their waiters, so a count of them is never green.
        if (verdict != Verdict::Free)
            addTile(name, {.verdict = verdict}, markOf(verdict, inspect::LockHealth::Undecided),
                    styleOf(verdict).meaning);
    }
    addTile("guesses", {.needsGuess = true}, {tr("Guesses"), guessMark().icon, guessMark().tone},
            tr("Only their names and shapes suggest locks, so the other counts leave them out."));
    showAll();

    connect(m_buttons, &QButtonGroup::idToggled, this, [this](int id, bool isChosen) {
        m_choices->actions().at(id)->setChecked(isChosen);
        showTilesThatFit();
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
    m_buttons->addButton(tile, static_cast<int>(m_tiles.size()));
    m_tiles << FilterTile{tile, filter};

    auto* choice = m_choices->addAction(mark.word);
    choice->setCheckable(true);
    connect(choice, &QAction::triggered, tile, &QAbstractButton::click);
}

LockFilter CountBar::filter() const
{
    return m_tiles.at(m_buttons->checkedId()).filter;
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
    for (auto& [button, filter, hasCounted] : m_tiles) {
        button->setCount(listing ? std::optional(listing->countOf(filter)) : std::nullopt);
        hasCounted = listing != nullptr && (hasCounted || button->count() > 0);
    }
    showTilesThatFit();
}

void CountBar::resizeEvent(QResizeEvent* /*event*/)
{
    showTilesThatFit();
}

void CountBar::showTilesThatFit()
{
    const auto isNeeded = [](const FilterTile& tile) {
        return tile.hasCounted || tile.button->isChecked() || !(tile.filter.verdict || tile.filter.needsGuess);
    };
    const auto isRare = [](const LockFilter& filter) {
        return filter.needsGuess || filter.verdict == inspect::Verdict::Deadlocked
            || filter.verdict == inspect::Verdict::LosingLease || filter.verdict == inspect::Verdict::Awaited;
    };
    const auto isWanted = [&](const FilterTile& tile) { return isNeeded(tile) || !isRare(tile.filter); };
    int room = width() + layout()->spacing();
    for (const auto& tile : std::as_const(m_tiles))
        room -= isWanted(tile) ? tile.button->sizeHint().width() + layout()->spacing() : 0;
    for (const auto& tile : std::as_const(m_tiles))
        tile.button->setVisible(room >= 0 ? isWanted(tile) : isNeeded(tile));
}

QList<QAction*> CountBar::choices() const
{
    return m_choices->actions();
}

} // namespace lockscope::ui

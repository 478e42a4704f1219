#include "ui/locks/FilterBar.h"

#include "lockscope/base/Units.h"
#include "ui/locks/LockModel.h"
#include "ui/widgets/Controls.h"

#include <QAction>
#include <QButtonGroup>
#include <QLineEdit>

namespace lockscope::ui {

namespace {

struct Chip {
    const char* name;
    const char* text;
    const char* icon;
    Tone toneIfAny;
};

/// In the order of LockFilter.
constexpr std::array<Chip, lockFilterCount> chips{{
    {"all", QT_TRANSLATE_NOOP("lockscope", "All  %1"), "locked", Tone::Muted},
    {"hasWaiters", QT_TRANSLATE_NOOP("lockscope", "Has waiters  %1"), "hourglass", Tone::Warning},
    {"abandoned", QT_TRANSLATE_NOOP("lockscope", "Abandoned  %1"), "warning", Tone::Danger},
    {"noExpiry", QT_TRANSLATE_NOOP("lockscope", "No expiry  %1"), "infinity", Tone::Danger},
}};

} // namespace

FilterBar::FilterBar()
    : m_search(named("search", new QLineEdit))
    , m_chips(new QButtonGroup(this))
{
    m_search->setProperty("look", "search");
    m_search->setAccessibleName(tr("Filter"));
    m_search->setPlaceholderText(tr("Filter by name or owner, or press Enter to look up an exact name"));
    m_search->addAction(theme::icon("search"), QLineEdit::LeadingPosition);
    auto* clear = m_search->addAction(theme::icon("close"), QLineEdit::TrailingPosition);
    clear->setText(tr("Clear"));
    clear->setShortcut(Qt::Key_Escape);
    clear->setShortcutContext(Qt::WidgetShortcut);
    clear->setVisible(false);

    auto* row = makeLayout<QHBoxLayout>(this);
    row->addWidget(m_search, 1);
    for (int id = 0; const auto& chip : chips) {
        auto* button = named(chip.name, makeTextButton("chip"));
        button->setCheckable(true);
        button->setChecked(id == 0);
        m_chips->addButton(button, id++);
        row->addWidget(button);
    }

    connect(clear, &QAction::triggered, m_search, &QLineEdit::clear);
    connect(m_search, &QLineEdit::textChanged, this, [this, clear](const QString& text) {
        clear->setVisible(!text.isEmpty());
        Q_EMIT changed();
    });
    connect(m_search, &QLineEdit::returnPressed, this, &FilterBar::lookUpRequested);
    connect(m_chips, &QButtonGroup::idClicked, this, &FilterBar::changed);
}

QString FilterBar::search() const
{
    return m_search->text().trimmed();
}

LockFilter FilterBar::filter() const
{
    return static_cast<LockFilter>(m_chips->checkedId());
}

void FilterBar::reset(const QString& search)
{
    m_search->setText(search);
    m_chips->button(static_cast<int>(LockFilter::All))->click();
}

void FilterBar::focusSearch()
{
    m_search->setFocus(Qt::ShortcutFocusReason);
    m_search->selectAll();
}

void FilterBar::showCounts(const LockModel& model, bool areKnown)
{
    for (int id = 0; const auto& chip : chips) {
        const int count = model.countOf(static_cast<LockFilter>(id));
        const auto text = Tr::tr(chip.text).arg(areKnown ? formatCount(count) : unknownValue);
        auto* button = m_chips->button(id++);
        if (text == button->text())
            continue;
        button->setText(text);
        button->setIcon(theme::icon(chip.icon, areKnown && count > 0 ? chip.toneIfAny : Tone::Muted, Tone::Accent));
        // It only grows, or the whole row would twitch as the counts change.
        button->setMinimumWidth(std::max(button->minimumWidth(), button->sizeHint().width()));
    }
}

} // namespace lockscope::ui

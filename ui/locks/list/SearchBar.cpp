#include "ui/locks/list/SearchBar.h"

#include "ui/widgets/Controls.h"

#include <QActionGroup>
#include <QComboBox>
#include <QLineEdit>
#include <QShortcut>

namespace lockscope::ui {

namespace {

/// A stack trace on one line, without its frames.
QString withoutStackFrames(const QString& text)
{
    if (!text.contains(u'\n'))
        return text;
    auto lines = text.split(u'\n');
    lines.removeIf([](const QString& line) { return line.startsWith(u"\tat ") || line.startsWith(u"    at "); });
    return lines.join(u' ').simplified();
}

} // namespace

SearchBar::SearchBar(const QList<QAction*>& buttons, QAction* exportAction)
    : m_search(named("search", new QLineEdit))
    , m_grouping(named("grouping", new QComboBox))
    , m_groupActions(new QActionGroup(this))
{
    m_search->setProperty("look", "search");
    m_search->setAccessibleName(tr("Search"));
    m_search->setPlaceholderText(tr("Name, owner, or a pasted Redisson exception"));
    m_search->setToolTip(plainToolTip(tr("Searches holders, queues and history. Enter looks up an exact name.")));
    // The line that names the client may come last in a long stack trace.
    m_search->setMaxLength(1'000'000);
    m_search->addAction(theme::icon("search"), QLineEdit::LeadingPosition);
    auto* clear = m_search->addAction(theme::icon("close"), QLineEdit::TrailingPosition);
    clear->setText(tr("Clear"));
    clear->setShortcut(Qt::Key_Escape);
    clear->setShortcutContext(Qt::WidgetShortcut);
    clear->setVisible(false);

    m_grouping->setAccessibleName(tr("Group by"));
    m_grouping->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Preferred);
    m_grouping->addItem(tr("Not grouped"));
    m_groupActions->setExclusionPolicy(QActionGroup::ExclusionPolicy::ExclusiveOptional);
    // In the order of GroupBy.
    addGrouping("groupByPattern", tr("Group by pattern"), tr("Group by Name &Pattern"), Qt::CTRL | Qt::Key_G);
    addGrouping("groupByClient", tr("Group by client"), tr("Group by &Client"), Qt::CTRL | Qt::SHIFT | Qt::Key_G);

    auto* row = makeLayout<QHBoxLayout>(this);
    row->addWidget(m_search, 1);
    row->addWidget(m_grouping);
    for (auto* action : buttons) {
        auto* button = makeTextButton();
        button->setDefaultAction(action);
        button->setObjectName(action->objectName() + "Button");
        row->addWidget(button);
    }
    row->addWidget(makeActionButton(exportAction));
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);

    connect(clear, &QAction::triggered, m_search, &QLineEdit::clear);
    connect(m_search, &QLineEdit::textChanged, this, [this, clear](const QString& text) {
        clear->setVisible(!text.isEmpty());
        Q_EMIT textChanged();
    });
    connect(m_search, &QLineEdit::textEdited, this, [this](const QString& text) {
        // A box of one line shows only the end of a stack trace, and is slow to draw all the rest.
        if (const auto oneLine = withoutStackFrames(text); oneLine != text)
            m_search->setText(oneLine);
    });
    connect(m_search, &QLineEdit::returnPressed, this, &SearchBar::lookUpRequested);
    new QShortcut(Qt::Key_Down, m_search, this, &SearchBar::listRequested, Qt::WidgetShortcut);
    connect(m_grouping, &QComboBox::currentIndexChanged, this, [this](int chosen) {
        for (int index = 1; auto* action : m_groupActions->actions())
            action->setChecked(index++ == chosen);
        Q_EMIT groupingChanged();
    });
}

void SearchBar::addGrouping(const char* name, const QString& choice, const QString& menuText, QKeyCombination keys)
{
    auto* action = named(name, m_groupActions->addAction(menuText));
    action->setCheckable(true);
    action->setShortcut(keys);
    connect(action, &QAction::triggered, this,
            [this, index = m_grouping->count()](bool isOn) { m_grouping->setCurrentIndex(isOn ? index : 0); });
    m_grouping->addItem(choice);
}

QString SearchBar::text() const
{
    return m_search->text().trimmed();
}

void SearchBar::setText(const QString& text)
{
    m_search->setText(text);
}

void SearchBar::focusSearch()
{
    m_search->setFocus(Qt::ShortcutFocusReason);
    m_search->selectAll();
}

std::optional<inspect::GroupBy> SearchBar::grouping() const
{
    const int chosen = m_grouping->currentIndex();
    return chosen > 0 ? std::optional(static_cast<inspect::GroupBy>(chosen - 1)) : std::nullopt;
}

QList<QAction*> SearchBar::groupActions() const
{
    return m_groupActions->actions();
}

} // namespace lockscope::ui

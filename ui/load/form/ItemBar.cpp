#include "ui/load/form/ItemBar.h"

#include "ui/widgets/Controls.h"

namespace lockscope::ui {

ItemBar::ItemBar(const QString& item, const QString& title, const QString& addText, const QString& removeText)
    : m_tabs(makeTabBar(title, "pills"))
    , m_add(makeIconButton("add", addText))
    , m_remove(makeIconButton("remove", removeText))
{
    m_tabs->setObjectName(item + u's');
    m_add->setObjectName(item + ".add");
    m_remove->setObjectName(item + ".remove");
    connect(m_tabs, &QTabBar::currentChanged, this, &ItemBar::currentChanged);
    connect(m_add, &QToolButton::clicked, this, &ItemBar::addRequested);
    connect(m_remove, &QToolButton::clicked, this, &ItemBar::removeRequested);

    auto* row = makeLayout<QHBoxLayout>(this, 0, 0);
    row->addWidget(m_tabs, 1);
    row->addWidget(m_add);
    row->addWidget(m_remove);
}

void ItemBar::setTitles(const QStringList& titles, int least, int most)
{
    const QSignalBlocker blocker(m_tabs);
    while (m_tabs->count() > titles.size())
        m_tabs->removeTab(m_tabs->count() - 1);
    while (m_tabs->count() < titles.size())
        m_tabs->addTab({});
    const int widest = widthOfLetters(fontMetrics(), 24);
    for (int index = 0; index < titles.size(); ++index)
        m_tabs->setTabText(index, withoutMnemonic(fontMetrics().elidedText(titles[index], Qt::ElideRight, widest)));
    m_add->setEnabled(titles.size() < most);
    m_remove->setEnabled(titles.size() > least);
}

void ItemBar::setCurrent(size_t index)
{
    const QSignalBlocker blocker(m_tabs);
    m_tabs->setCurrentIndex(static_cast<int>(index));
}

size_t ItemBar::current() const
{
    return static_cast<size_t>(m_tabs->currentIndex());
}

} // namespace lockscope::ui

#include "ui/load/form/GroupForm.h"

#include "lockscope/report/charts/Thumbnails.h"
#include "ui/load/form/FieldGrid.h"
#include "ui/load/form/ItemBar.h"
#include "ui/widgets/Controls.h"

namespace lockscope::ui {

template <typename Getter>
FieldGrid* GroupForm::makeGrid(load::FormSection section, const char* prefix, const Getter& table)
{
    auto binding = Binding::to(table);
    binding.matters = [table](const QString& key) { return load::keyMatters(table(), key); };
    binding.thumbnail = [table](const QString& key) { return report::thumbnailOf(table(), key); };
    auto* grid = new FieldGrid(section, prefix, binding);
    connect(grid, &FieldGrid::editingFinished, this, &GroupForm::editingFinished);
    connect(grid, &FieldGrid::edited, this, [this, section](const QString& key) {
        showStructure();
        Q_EMIT edited(section == load::FormSection::Inner ? QString() : key);
    });
    return grid;
}

GroupForm::GroupForm(std::function<load::Group&()> group)
    : m_group(std::move(group))
    , m_innerLocks(new ItemBar("inner", tr("Inner locks"), tr("Take another lock while these are held"),
                               tr("Remove this inner lock")))
    , m_basic(makeGrid(load::FormSection::Group, "group.", m_group))
    , m_inner(makeGrid(load::FormSection::Inner, "inner.",
                       [this]() -> load::LockUse& { return m_group().inner.at(m_innerLocks->current()); }))
    , m_advanced(makeGrid(load::FormSection::AdvancedGroup, "group.", m_group))
{
    auto* fold = named("advanced", makeTextButton());
    fold->setText(tr("More about this group"));
    fold->setIcon(theme::icon("chevron-right"));
    fold->setCheckable(true);
    m_advanced->hide();
    connect(fold, &QToolButton::toggled, this, [this, fold](bool isOpen) {
        fold->setIcon(theme::icon(isOpen ? "chevron-down" : "chevron-right"));
        m_advanced->setVisible(isOpen);
    });

    auto* innerRow = makeLayout<QHBoxLayout>();
    innerRow->addWidget(makeLabel(tr("Inner locks"), TextStyle::Strong));
    innerRow->addWidget(m_innerLocks, 1);
    auto* column = makeLayout<QVBoxLayout>(this, 0, theme::gap * 3 / 4);
    column->addWidget(m_basic);
    column->addWidget(fold);
    column->addWidget(m_advanced);
    column->addLayout(innerRow);
    column->addWidget(m_inner);

    connect(m_innerLocks, &ItemBar::addRequested, this, &GroupForm::addInnerLock);
    connect(m_innerLocks, &ItemBar::currentChanged, this, [this] {
        showInnerLock();
        Q_EMIT editingFinished();
    });
    connect(m_innerLocks, &ItemBar::removeRequested, this, [this] {
        auto& locks = m_group().inner;
        locks.erase(locks.begin() + static_cast<std::ptrdiff_t>(m_innerLocks->current()));
        showInnerLock();
        Q_EMIT edited({});
        Q_EMIT editingFinished();
    });
}

void GroupForm::addInnerLock()
{
    auto& locks = m_group().inner;
    locks.push_back({.lock = load::Locking::Reentrant, .key = QStringLiteral("inner%1:0").arg(locks.size() + 1)});
    showStructure();
    m_innerLocks->setCurrent(locks.size() - 1);
    showInnerLock();
    Q_EMIT edited({});
    Q_EMIT editingFinished();
}

void GroupForm::showValues()
{
    m_basic->showValues();
    m_advanced->showValues();
    showInnerLock();
}

void GroupForm::showInnerLock()
{
    showStructure();
    if (!m_group().inner.empty())
        m_inner->showValues();
}

void GroupForm::showStructure()
{
    QStringList titles;
    for (const auto& lock : m_group().inner)
        titles << lock.key;
    m_innerLocks->setTitles(titles, 0, load::limits::innerLocks);
    m_inner->setVisible(!titles.isEmpty());
    m_basic->showWhatMatters();
    m_advanced->showWhatMatters();
    if (!titles.isEmpty())
        m_inner->showWhatMatters();
}

QStringList GroupForm::mark(const std::vector<load::ScenarioProblem>& problems, const QString& path)
{
    auto sentences = m_basic->mark(problems, path) + m_advanced->mark(problems, path);
    if (!m_group().inner.empty())
        sentences += m_inner->mark(problems, path + load::itemPath("inner", m_innerLocks->current()));
    return sentences;
}

} // namespace lockscope::ui

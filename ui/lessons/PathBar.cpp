#include "ui/lessons/PathBar.h"

#include "ui/lessons/LessonActions.h"
#include "ui/widgets/Controls.h"

#include <QMenu>

namespace lockscope::ui {

PathBar::PathBar(const LessonActions& actions)
    : m_menu(named("lessonMenu", new QMenu(this)))
{
    auto* row = makeLayout<QHBoxLayout>(this, 0, theme::gap / 2);
    const auto catalogue = lessons::catalogue();
    for (const auto& name : lessons::defaultPath()) {
        const auto lesson = std::ranges::find(catalogue, name, &lessons::Lesson::name);
        auto* step = addStep("step-" + name, QStringLiteral("%1  %2").arg(m_steps.size() + 1).arg(lesson->title));
        step->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
        step->setToolTip(plainToolTip(lesson->question));
        connect(step, &QToolButton::clicked, this, [this, name] { Q_EMIT chosen(name); });
        m_steps[name] = step;
    }

    m_grid = addStep("step-grid", actions.grid->iconText());
    m_grid->setIcon(theme::icon("grid", Tone::Muted, Tone::OnAccent));
    m_grid->setToolTip(actions.grid->toolTip());
    connect(m_grid, &QToolButton::clicked, actions.grid, &QAction::trigger);

    row->addSpacing(theme::gap);
    m_all = addStep("allLessons", actions.pick->iconText());
    m_all->setIcon(theme::icon("chevron-down", Tone::Muted, Tone::OnAccent));
    m_all->setToolTip(actions.pick->toolTip());
    m_all->setAccessibleName(actions.pick->iconText());
    m_all->setMenu(m_menu);
    m_all->setPopupMode(QToolButton::InstantPopup);
    connect(actions.pick, &QAction::triggered, this,
            [this] { m_menu->popup(m_all->mapToGlobal(m_all->rect().bottomLeft())); });
    fillMenu(catalogue);
}

void PathBar::setCurrent(const lessons::Lesson* lesson)
{
    const auto name = lesson ? lesson->name : QString();
    for (const auto& [each, step] : m_steps.asKeyValueRange())
        step->setChecked(each == name);
    for (auto* action : m_menu->actions())
        action->setChecked(action->data() == name);
    m_grid->setChecked(lesson == nullptr);

    const bool isOffPath = lesson != nullptr && !m_steps.contains(name);
    m_all->setChecked(isOffPath);
    m_all->setText(isOffPath ? withoutMnemonic(lesson->title) : m_all->accessibleName());
}

QToolButton* PathBar::addStep(const QString& name, const QString& text)
{
    auto* step = makeTextButton("step");
    step->setObjectName(name);
    step->setText(withoutMnemonic(text));
    step->setCheckable(true);
    layout()->addWidget(step);
    return step;
}

void PathBar::fillMenu(const QList<lessons::Lesson>& catalogue)
{
    std::optional<bool> isOnLadder;
    for (const auto& lesson : catalogue) {
        if (std::exchange(isOnLadder, lesson.isOnLadder) != lesson.isOnLadder) {
            m_menu->addSeparator();
            m_menu->addAction(lesson.isOnLadder ? tr("The ladder") : tr("Beyond the ladder"))->setEnabled(false);
        }
        auto* action = m_menu->addAction(withoutMnemonic(lesson.title + u'\t' + lesson.question), this,
                                         [this, name = lesson.name] { Q_EMIT chosen(name); });
        action->setObjectName("lesson-" + lesson.name);
        action->setData(lesson.name);
        action->setCheckable(true);
    }
}

} // namespace lockscope::ui

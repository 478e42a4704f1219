#include "ui/lessons/LessonControls.h"

#include "lockscope/base/Result.h"
#include "ui/lessons/Slide.h"
#include "ui/widgets/Controls.h"

#include <QAction>
#include <QCheckBox>
#include <QMenu>
#include <QPainter>
#include <QPushButton>

namespace lockscope::ui {

namespace {

/// A check box drawn as a switch, large enough for an audience.
class FaultSwitch : public QCheckBox {
public:
    [[nodiscard]] QSize sizeHint() const override
    {
        const double em = slide::em(font());
        return QSizeF(3.4 * em + fontMetrics().horizontalAdvance(text()), 1.6 * em).toSize();
    }
    [[nodiscard]] QSize minimumSizeHint() const override { return sizeHint(); }

protected:
    [[nodiscard]] bool hitButton(const QPoint& place) const override { return rect().contains(place); }

    void paintEvent(QPaintEvent* /*event*/) override
    {
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        const double em = slide::em(font());
        const QRectF track(0.25 * em, height() / 2.0 - 0.65 * em, 2.4 * em, 1.3 * em);
        const auto color = theme::color(isChecked() && isEnabled() ? Tone::Warning : Tone::Muted);
        slide::fillRounded(painter, track, track.height() / 2, color);
        painter.setBrush(theme::surface());
        painter.drawEllipse(track.center() + QPointF((isChecked() ? 0.55 : -0.55) * em, 0), em / 2, em / 2);
        slide::write(painter, QRectF(rect()).adjusted(3.1 * em, 0, 0, 0), text(),
                     theme::color(isChecked() ? Tone::Text : Tone::Muted));
        if (hasFocus()) {
            painter.setPen(QPen(theme::color(Tone::Accent), 2));
            painter.setBrush(Qt::NoBrush);
            painter.drawRoundedRect(rect().adjusted(1, 1, -1, -1), theme::gap, theme::gap);
        }
    }
};

QAbstractButton* bindToAction(QAbstractButton* button, QAction* action, Tone tone = Tone::Text)
{
    // A click must leave the focus with the page, where Space and the arrows drive the replay.
    button->setFocusPolicy(Qt::TabFocus);
    button->setObjectName(action->objectName());
    setTone(button, tone);
    const auto follow = [button, action] {
        button->setText(withoutMnemonic(action->iconText()));
        button->setToolTip(plainToolTip(action->toolTip()));
        button->setEnabled(action->isEnabled());
        button->setChecked(action->isChecked());
    };
    follow();
    QObject::connect(action, &QAction::changed, button, follow);
    QObject::connect(button, &QAbstractButton::clicked, action, &QAction::trigger);
    return button;
}

} // namespace

LessonActions::LessonActions(QWidget* page)
    : play(makeAction("playLesson", "play", Tr::tr("&Play or Pause"), Tr::tr("Play"), Qt::Key_P, page))
    , next(makeAction("nextMoment", "chevron-right", Tr::tr("&Next"), Tr::tr("Next"), Qt::Key_PageDown, page))
    , back(makeAction("previousMoment", "chevron-left", Tr::tr("&Back"), Tr::tr("Back"), Qt::Key_PageUp, page))
    , toStart(makeAction("lessonStart", "chevron-up", Tr::tr("Go to the &Start"), {}, Qt::Key_Home, page))
    , toEnd(makeAction("lessonOutcome", "chevron-down", Tr::tr("Go to the &Outcome"), {}, Qt::Key_End, page))
    , fault(makeAction("lessonFault", "bolt", Tr::tr("With the &Fault"), Tr::tr("Fault"), Qt::Key_F, page))
    , fix(makeAction("tryTheFix", "wrench", Tr::tr("&Try the Fix"), Tr::tr("Try the fix"), Qt::Key_T, page))
    , variants(makeAction("pickVariant", "swap", Tr::tr("Other &Variants…"), Tr::tr("Variants"), Qt::Key_V, page))
    , pick(makeAction("pickLesson", "lessons", Tr::tr("All &Lessons…"), Tr::tr("All lessons"), Qt::Key_L, page))
    , grid(makeAction("showGrid", "grid", Tr::tr("&Grid of Recipes and Faults"), Tr::tr("Grid"), Qt::Key_G, page))
    , rerun(makeAction("rerunLesson", "renew", Tr::tr("&Run Again"), Tr::tr("Run again"), Qt::Key_R, page))
    , keys(makeAction("showLessonKeys", "locked", Tr::tr("See Its &Keys on the Locks Page"), Tr::tr("See its keys"),
                      Qt::Key_K, page))
    , close(makeAction("closeLesson", "close", Tr::tr("&Close the Lesson"), Tr::tr("Close the lesson"),
                       Qt::CTRL | Qt::Key_W, page))
{
    fault->setCheckable(true);
    fault->setIconVisibleInMenu(false);
    for (auto* action : inMenuOrder()) {
        if (!action)
            continue;
        // Holding a clicker's button too long must not skip several steps.
        action->setAutoRepeat(false);
        page->addAction(action);
    }
}

QList<QAction*> LessonActions::inMenuOrder() const
{
    return {play,     next,  back,    toStart, toEnd, nullptr, fault, fix,
            variants, rerun, nullptr, pick,    grid,  nullptr, keys,  close};
}

ControlBar::ControlBar(const LessonActions& actions)
    : m_forLesson(new QWidget)
{
    // Equal shares, so that nothing moves when Play becomes Pause.
    auto* row = makeLayout<QHBoxLayout>(this);
    row->addWidget(bindToAction(new QPushButton, actions.back), 1);
    row->addWidget(bindToAction(new QPushButton, actions.play, Tone::Accent), 1);
    row->addWidget(bindToAction(new QPushButton, actions.next), 1);
    row->addWidget(m_forLesson, 6);

    auto policy = m_forLesson->sizePolicy();
    policy.setRetainSizeWhenHidden(true);
    m_forLesson->setSizePolicy(policy);
    auto* rest = makeLayout<QHBoxLayout>(m_forLesson);
    rest->addSpacing(theme::gap);
    rest->addWidget(bindToAction(new FaultSwitch, actions.fault));
    rest->addStretch();
    rest->addWidget(bindToAction(new QPushButton, actions.keys));
    rest->addWidget(bindToAction(new QPushButton, actions.fix));
}

void ControlBar::setForLesson(bool isForLesson)
{
    m_forLesson->setVisible(isForLesson);
}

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
    std::optional<bool> isBasic;
    for (const auto& lesson : catalogue) {
        if (std::exchange(isBasic, lesson.isBasic) != lesson.isBasic) {
            m_menu->addSeparator();
            m_menu->addAction(lesson.isBasic ? tr("From no lock to Redisson") : tr("Advanced"))->setEnabled(false);
        }
        auto* action = m_menu->addAction(withoutMnemonic(lesson.title + u'\t' + lesson.question), this,
                                         [this, name = lesson.name] { Q_EMIT chosen(name); });
        action->setObjectName("lesson-" + lesson.name);
        action->setData(lesson.name);
        action->setCheckable(true);
    }
}

} // namespace lockscope::ui

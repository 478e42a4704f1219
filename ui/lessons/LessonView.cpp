#include "ui/lessons/LessonView.h"

#include "ui/lessons/CommandsView.h"
#include "ui/lessons/LanesView.h"
#include "ui/lessons/LessonControls.h"
#include "ui/lessons/OutcomeViews.h"
#include "ui/lessons/RecipeView.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/EmptyState.h"

#include <QMenu>
#include <QProgressBar>
#include <QStackedWidget>

namespace lockscope::ui {

LessonView::LessonView(const Replay& replay, const LessonActions& actions)
    : m_recipe(named("recipe", new RecipeView(replay)))
    , m_variants(named("variants", makeTextButton()))
    , m_variantMenu(new QMenu(this))
    , m_right(new QStackedWidget)
    , m_notice(named("lessonNotice", new EmptyState))
    , m_progress(new QProgressBar)
{
    m_variants->setText(actions.variants->iconText());
    m_variants->setToolTip(actions.variants->toolTip());
    m_variants->setIcon(theme::icon("chevron-down"));
    m_variants->hide();
    connect(actions.variants, &QAction::enabledChanged, m_variants, &QWidget::setVisible);
    m_variants->setMenu(m_variantMenu);
    m_variants->setPopupMode(QToolButton::InstantPopup);
    connect(actions.variants, &QAction::triggered, this,
            [this] { m_variantMenu->popup(m_variants->mapToGlobal(m_variants->rect().bottomLeft())); });
    makeLayout<QVBoxLayout>(m_recipe, theme::gap)->addWidget(m_variants, 0, Qt::AlignTop | Qt::AlignRight);

    m_right->addWidget(makeReplayPane(replay));
    m_right->addWidget(makeNotice());
    // The shares alone decide, whatever either side has to setCaption.
    for (auto* side : std::initializer_list<QWidget*>{m_recipe, m_right})
        side->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    auto* row = makeLayout<QHBoxLayout>(this);
    row->addWidget(m_recipe, 42);
    row->addWidget(m_right, 58);
}

void LessonView::setLesson(const lessons::Lesson& lesson, const lessons::Variant& variant)
{
    m_recipe->setVariant(variant);
    m_variantMenu->clear();
    for (const auto& each : lesson.variants) {
        auto* action = m_variantMenu->addAction(withoutMnemonic(each.title));
        action->setObjectName("variant-" + each.name);
        // Queued, since the choice refills this menu.
        connect(
            action, &QAction::triggered, this, [this, name = each.name] { Q_EMIT variantChosen(name); },
            Qt::QueuedConnection);
        action->setCheckable(true);
        action->setChecked(each.name == variant.name);
    }
}

void LessonView::showRunning()
{
    showNotice("sandbox", tr("Running it on a real Redis server…"),
               tr("The run takes a few seconds, on a private sandbox. It is then replayed at a human pace."), {});
    m_progress->show();
}

void LessonView::showReplay()
{
    m_progress->hide();
    m_right->setCurrentIndex(0);
}

void LessonView::showNotice(const QString& icon, const QString& title, const QString& text, Remedy remedy)
{
    m_notice->explain(icon, title, text, std::move(remedy));
    m_progress->hide();
    m_right->setCurrentIndex(1);
}

QWidget* LessonView::makeReplayPane(const Replay& replay)
{
    auto* scores = makeLayout<QHBoxLayout>();
    scores->addWidget(named("counter", new CounterView(replay)), 62);
    scores->addWidget(named("checker", new CheckerView(replay)), 38);

    auto* pane = new QWidget;
    auto* column = makeLayout<QVBoxLayout>(pane);
    column->addLayout(scores, 20);
    column->addWidget(named("lanes", new LanesView(replay)), 59);
    column->addWidget(named("commands", new CommandsView(replay)), 21);
    return pane;
}

QWidget* LessonView::makeNotice()
{
    m_progress->setAccessibleName(tr("The lesson is running"));
    m_progress->setRange(0, 0);
    m_progress->setTextVisible(false);

    auto* card = makeFrame("card");
    auto* column = makeLayout<QVBoxLayout>(card, 2 * theme::gap);
    column->addWidget(m_notice, 1);
    column->addWidget(m_progress);
    return card;
}

} // namespace lockscope::ui

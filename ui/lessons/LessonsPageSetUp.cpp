#include "ui/lessons/LessonsPage.h"

#include "ui/lessons/ControlBar.h"
#include "ui/lessons/GridView.h"
#include "ui/lessons/LessonView.h"
#include "ui/lessons/LocksVisit.h"
#include "ui/lessons/PathBar.h"
#include "ui/lessons/Replay.h"
#include "ui/lessons/views/Slide.h"
#include "ui/widgets/Controls.h"

#include <QMenu>
#include <QStackedWidget>

namespace lockscope::ui {

LessonsPage::LessonsPage(Session& session)
    : m_actions(this)
    , m_replay(new Replay(this))
    , m_lessonRunCache(new LessonRunCache(session, this))
    , m_visit(new LocksVisit(session, this))
    , m_path(new PathBar(m_actions))
    , m_headline(named("question", new Headline))
    , m_middle(new QStackedWidget)
    , m_view(new LessonView(*m_replay, m_actions))
    , m_grid(named("grid", new GridView))
    , m_caption(named("caption", new CaptionView))
    , m_controls(new ControlBar(m_actions))
{
    setObjectName("lessonsPage");
    setAccessibleName(tr("Lesson"));
    setFocusPolicy(Qt::StrongFocus);
    layOut();
    connectParts();
    connectActions();
    theme::keepScaled(this, [this] { fitType(); });
    refreshActions();
}

LessonsPage::~LessonsPage()
{
    // That wait may run the event loop, while this page is half destroyed.
    m_grid->disconnect(this);
}

void LessonsPage::fillMenu(QMenu* menu) const
{
    for (auto* action : m_actions.inMenuOrder()) {
        if (action)
            menu->addAction(action);
        else
            menu->addSeparator();
    }
}

void LessonsPage::layOut()
{
    // The type follows the page's size, so what the parts ask for must not hold the page at that size.
    setMinimumSize(704, 380);
    m_middle->addWidget(m_view);
    m_middle->addWidget(m_grid);
    m_middle->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);

    auto* column = makeLayout<QVBoxLayout>(this);
    column->addWidget(m_path);
    column->addWidget(m_headline);
    column->addWidget(m_middle, 1);
    column->addWidget(m_caption);
    column->addWidget(m_controls);
}

void LessonsPage::connectParts()
{
    connect(m_path, &PathBar::chosen, this, &LessonsPage::choose);
    connect(m_view, &LessonView::variantChosen, this,
            [this](const QString& variant) { open({m_request.lesson, variant, m_request.isFaultOn}); });
    connect(m_lessonRunCache, &LessonRunCache::finished, this, &LessonsPage::receive);
    connect(m_lessonRunCache, &LessonRunCache::aboutToClose, m_visit, &LocksVisit::end);
    connect(m_visit, &LocksVisit::began, this, &LessonsPage::locksRequested);
    connect(m_visit, &LocksVisit::ended, this, &LessonsPage::locksRemoved);
    connect(m_replay, &Replay::changed, this, &LessonsPage::refresh);
    connect(m_grid, &GridView::changed, this, &LessonsPage::refresh);
    connect(m_grid, &GridView::activated, m_actions.play, &QAction::trigger);
}

void LessonsPage::connectActions()
{
    const auto on = [this](QAction* action, auto perform) { connect(action, &QAction::triggered, this, perform); };
    on(m_actions.play, &LessonsPage::playOrPause);
    on(m_actions.next, &LessonsPage::goForward);
    on(m_actions.back, &LessonsPage::goBack);
    on(m_actions.toStart, [this] { m_replay->jumpTo(0); });
    on(m_actions.toEnd, [this] { m_replay->jumpToEnd(); });
    on(m_actions.fault, [this](bool isOn) { open({m_request.lesson, m_request.variant, isOn}); });
    on(m_actions.fix, [this] { open(*fixRequest(), Entry::Playing); });
    on(m_actions.grid, &LessonsPage::openGrid);
    on(m_actions.close, &LessonsPage::closeLesson);
    on(m_actions.rerun, [this] {
        if (m_phase == Phase::Grid)
            m_grid->refill();
        else
            open(m_request);
    });
    on(m_actions.keys, [this] {
        const auto* run = m_lessonRunCache->openRun();
        m_visit->begin(*run->server(), run->prefix());
    });
}

void LessonsPage::resizeEvent(QResizeEvent* /*event*/)
{
    fitType();
}

void LessonsPage::fitType()
{
    const auto text = slide::fontFor(size());
    const double em = slide::em(text);
    for (auto* part : std::initializer_list<QWidget*>{m_headline, m_caption, m_controls, m_view})
        slide::setType(part, text);
    slide::setType(m_path, slide::scaled(text, 0.85));
    slide::setType(m_grid, slide::scaled(text, 0.95));
    m_headline->setFixedHeight(qRound(2.2 * em));
    m_caption->setFixedHeight(qRound(3.7 * em));
}

} // namespace lockscope::ui

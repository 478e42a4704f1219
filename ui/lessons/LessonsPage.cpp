#include "ui/lessons/LessonsPage.h"

#include "ui/lessons/ControlBar.h"
#include "ui/lessons/GridView.h"
#include "ui/lessons/LessonView.h"
#include "ui/lessons/PathBar.h"
#include "ui/lessons/Replay.h"

#include <QAction>
#include <QKeyEvent>
#include <QStackedWidget>

namespace lockscope::ui {

namespace {

Tone toneOfMoment(lessons::CaptionTone tone)
{
    if (tone == lessons::CaptionTone::Good)
        return Tone::Good;
    return tone == lessons::CaptionTone::Bad ? Tone::Danger : Tone::Accent;
}

} // namespace

void LessonsPage::showEvent(QShowEvent* /*event*/)
{
    if (m_phase == Phase::Unused)
        choose(lessons::defaultPath().first());
    refreshActions();
    setFocus();
}

void LessonsPage::hideEvent(QHideEvent* /*event*/)
{
    // Qt 6.8 also tells a page that has never been shown.
    if (m_phase == Phase::Unused)
        return;
    m_entry = Entry::AtStart;
    m_replay->pause();
}

void LessonsPage::keyPressEvent(QKeyEvent* event)
{
    // These are no shortcuts, since a button or the grid needs them while it has the focus.
    const QMap<int, QAction*> actions = {{Qt::Key_Space, m_actions.play},
                                         {Qt::Key_Right, m_actions.next},
                                         {Qt::Key_Down, m_actions.next},
                                         {Qt::Key_Left, m_actions.back},
                                         {Qt::Key_Up, m_actions.back}};
    auto* action = actions.value(event->key());
    if (action != nullptr && hasFocus() && !event->isAutoRepeat())
        action->trigger();
    else
        QWidget::keyPressEvent(event);
}

void LessonsPage::choose(const QString& lesson)
{
    m_route = Route::through(lesson);
    m_isFromGrid = false;
    open({lesson});
    setFocus();
}

void LessonsPage::open(lessons::LessonRequest request, Entry entry)
{
    // Every name comes from the catalogue or the grid.
    m_lesson = *lessons::lessonNamed(request.lesson);
    m_variant = *m_lesson.variantNamed(request.variant);
    m_request = std::move(request);
    m_entry = entry;
    m_phase = Phase::Running;
    m_view->setLesson(m_lesson, m_variant);
    m_view->showRunning();
    m_replay->load(std::nullopt);

    QList<lessons::LessonRequest> likelyNext;
    for (const auto& each : {nextRequest(), fixRequest()}) {
        if (each)
            likelyNext << *each;
    }
    m_lessonRunCache->open(m_request, likelyNext);
}

void LessonsPage::receive(const LessonRunCache::Outcome& outcome)
{
    if (!outcome) {
        m_phase = Phase::Failed;
        m_view->showNotice("error", tr("The lesson could not run"), outcome.error().message,
                           {tr("Try again"), [this] { open(m_request); }});
        refresh();
        return;
    }

    m_phase = Phase::Replaying;
    m_view->showReplay();
    m_replay->load(*outcome);
    if (m_entry == Entry::Playing)
        m_replay->play();
    else if (m_entry == Entry::AtEnd)
        m_replay->jumpToEnd();
    if (!nextRequest())
        m_grid->prepare();
}

void LessonsPage::closeLesson()
{
    m_phase = Phase::Closed;
    m_lessonRunCache->close();
    m_view->showNotice("check", tr("The lesson is closed"), tr("Its keys are removed from the sandbox."),
                       {tr("Run it again"), [this] { open(m_request); }});
    m_replay->load(std::nullopt);
}

void LessonsPage::openGrid()
{
    m_phase = Phase::Grid;
    m_lessonRunCache->close();
    m_grid->prepare();
    m_replay->load(std::nullopt);
    m_grid->setFocus();
}

void LessonsPage::playOrPause()
{
    if (m_phase == Phase::Grid) {
        m_isFromGrid = true;
        open(*m_grid->selectedRequest(), Entry::Playing);
        setFocus();
    } else if (m_phase == Phase::Running) {
        m_entry = m_entry == Entry::Playing ? Entry::AtStart : Entry::Playing;
        refreshActions();
    } else if (m_phase != Phase::Replaying) {
        open(m_request, Entry::Playing);
    } else if (m_replay->isPlaying()) {
        m_replay->pause();
    } else {
        if (m_replay->isAtEnd())
            m_replay->jumpTo(0);
        m_replay->play();
    }
}

void LessonsPage::goForward()
{
    if (m_phase == Phase::Running) {
        m_entry = Entry::Playing;
        refreshActions();
    } else if (m_phase == Phase::Replaying && !m_replay->isAtEnd()) {
        m_replay->stepForward();
    } else if (const auto next = nextRequest()) {
        open(*next);
    } else {
        openGrid();
    }
}

void LessonsPage::goBack()
{
    if (m_phase == Phase::Grid) {
        m_isFromGrid = false;
        open({m_route.last()}, Entry::AtEnd);
        setFocus();
    } else if (!m_replay->isAtStart()) {
        m_replay->stepBack();
    } else if (m_isFromGrid) {
        openGrid();
    } else if (const auto previous = m_route.before(m_request.lesson)) {
        open({*previous}, Entry::AtEnd);
    }
}

void LessonsPage::refresh()
{
    const bool isGrid = m_phase == Phase::Grid;
    m_path->setCurrent(isGrid || m_isFromGrid ? nullptr : &m_lesson);
    if (isGrid)
        m_headline->setText(tr("Which recipe survives which fault?"));
    else
        m_headline->setText(m_isFromGrid ? m_grid->selectedTitle() : m_lesson.question);
    m_middle->setCurrentIndex(isGrid ? 1 : 0);
    m_caption->say(isGrid ? m_grid->caption() : caption());
    m_controls->setForLesson(!isGrid);
    refreshActions();
}

void LessonsPage::refreshActions()
{
    // The other pages need these keys for themselves.
    const auto offer = [this](QAction* action, bool isPossible) { action->setEnabled(isPossible && isVisible()); };
    const bool isGrid = m_phase == Phase::Grid;
    const bool isReplaying = m_phase == Phase::Replaying;
    const auto fix = isGrid ? std::nullopt : fixRequest();

    offer(m_actions.play, !isGrid || m_grid->selectedRequest().has_value());
    offer(m_actions.next, !isGrid);
    offer(m_actions.back,
          isGrid || m_isFromGrid || !m_replay->isAtStart() || m_route.before(m_request.lesson).has_value());
    offer(m_actions.toStart, isReplaying);
    offer(m_actions.toEnd, isReplaying);
    offer(m_actions.fault, !isGrid);
    offer(m_actions.fix, fix.has_value());
    offer(m_actions.variants, !isGrid && !m_isFromGrid && m_lesson.variants.size() > 1);
    offer(m_actions.pick, true);
    offer(m_actions.grid, true);
    offer(m_actions.rerun, isGrid ? !m_grid->isFilling() : m_phase != Phase::Running);
    offer(m_actions.keys, isReplaying && !m_replay->recording()->keys.isEmpty());
    offer(m_actions.close, isReplaying || m_phase == Phase::Running);

    if (m_replay->isPlaying() || (m_phase == Phase::Running && m_entry == Entry::Playing))
        m_actions.play->setIconText(tr("Pause"));
    else
        m_actions.play->setIconText(m_replay->isAtEnd() ? tr("Replay") : tr("Play"));
    m_actions.fault->setChecked(m_request.isFaultOn);
    m_actions.fault->setIconText(tr("Fault: %1").arg(m_lesson.fault));
}

CaptionView::Caption LessonsPage::caption() const
{
    const auto* recording = m_replay->recording();
    if (recording == nullptr || m_replay->reached() == 0)
        return {.text = introduction()};
    const auto& moment = recording->moments[m_replay->reached() - 1];
    return {moment.caption, toneOfMoment(moment.tone),
            QStringLiteral("%1/%2").arg(m_replay->reached()).arg(recording->moments.size()),
            m_replay->isPlaying() || m_replay->time() > moment.at};
}

QString LessonsPage::introduction() const
{
    if (!m_request.isFaultOn)
        return tr("The fault is off. Does “%1” hold when nothing goes wrong?").arg(m_variant.title);
    if (m_isFromGrid)
        return tr("That cell of the grid, run again. Next leads back to the grid after the outcome.");
    if (m_variant.name != m_lesson.variants.first().name)
        return tr("The same fault and the same seed, now as “%1”.").arg(m_variant.title);
    return m_lesson.intro;
}

std::optional<lessons::LessonRequest> LessonsPage::fixRequest() const
{
    if (m_phase == Phase::Unused || m_isFromGrid)
        return std::nullopt;
    const auto fix = m_lesson.fixAfter(m_request.variant);
    return fix ? std::optional(lessons::LessonRequest{m_request.lesson, fix->name}) : std::nullopt;
}

std::optional<lessons::LessonRequest> LessonsPage::nextRequest() const
{
    const auto next = m_isFromGrid ? std::nullopt : m_route.after(m_request.lesson);
    return next ? std::optional(lessons::LessonRequest{*next}) : std::nullopt;
}

} // namespace lockscope::ui

#include "ui/lessons/LessonsPage.h"

#include "lockscope/sandbox/Sandbox.h"
#include "ui/connect/DisposableDialog.h"
#include "ui/lessons/FaultGridView.h"
#include "ui/lessons/LessonServerSwitch.h"
#include "ui/lessons/LessonView.h"
#include "ui/lessons/Replay.h"
#include "ui/session/Session.h"
#include "ui/widgets/Controls.h"

#include <QAction>
#include <QKeyEvent>
#include <QMenu>
#include <QStackedWidget>

namespace lockscope::ui {

namespace {

Tone toneOfMoment(lessons::CaptionTone tone)
{
    if (tone == lessons::CaptionTone::Good)
        return Tone::Good;
    return tone == lessons::CaptionTone::Bad ? Tone::Danger : Tone::Accent;
}

/// The lessons that Next and Back lead through: the default path if `lesson` is on it, and otherwise all.
QStringList sequenceThrough(const QString& lesson)
{
    return lessons::defaultPath().contains(lesson) ? lessons::defaultPath() : lessons::lessonNames();
}

} // namespace

LessonsPage::LessonsPage(Session& session)
    : m_session(session)
    , m_actions(this)
    , m_replay(new Replay(this))
    , m_lessonRunCache(new LessonRunCache(this))
    , m_serverSwitch(new LessonServerSwitch(session, this))
    , m_path(new PathBar(m_actions))
    , m_headline(named("question", new Headline))
    , m_middle(new QStackedWidget)
    , m_view(new LessonView(*m_replay, m_actions))
    , m_grid(named("grid", new FaultGridView(session.background())))
    , m_caption(named("caption", new CaptionView))
    , m_controls(new ControlBar(m_actions))
{
    setObjectName("lessonsPage");
    setAccessibleName(tr("Lesson"));
    setFocusPolicy(Qt::StrongFocus);
    layOut();
    connectChildren();
    connectActions();
    theme::keepScaled(this, [this] { scaleFonts(); });
    refreshActions();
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
    // The font follows the page's size, so the children's size hints must not stop the page from shrinking.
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

void LessonsPage::connectChildren()
{
    connect(m_path, &PathBar::chosen, this, &LessonsPage::choose);
    connect(m_view, &LessonView::variantChosen, this,
            [this](const QString& variant) { open({m_request.lesson, variant, m_request.isFaultOn}); });
    connect(m_lessonRunCache, &LessonRunCache::finished, this, &LessonsPage::receive);
    connect(m_lessonRunCache, &LessonRunCache::aboutToClose, m_serverSwitch, &LessonServerSwitch::end);
    connect(m_serverSwitch, &LessonServerSwitch::began, this, &LessonsPage::locksRequested);
    connect(m_serverSwitch, &LessonServerSwitch::ended, this, &LessonsPage::locksRemoved);
    connect(&m_session, &Session::changed, this, &LessonsPage::followDisposableServer);
    connect(m_replay, &Replay::changed, this, &LessonsPage::refresh);
    connect(m_grid, &FaultGridView::changed, this, &LessonsPage::refresh);
    connect(m_grid, &FaultGridView::activated, m_actions.play, &QAction::trigger);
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
    on(m_actions.fix, [this] { open(*fixRequest(), ReplayStart::Playing); });
    on(m_actions.grid, &LessonsPage::openGrid);
    on(m_actions.close, &LessonsPage::closeLesson);
    on(m_actions.rerun, [this] {
        if (m_state == PageState::Grid)
            m_grid->refill();
        else
            open(m_request);
    });
    on(m_actions.keys, [this] {
        const auto* run = m_lessonRunCache->openRun();
        m_serverSwitch->begin(*run->server(), run->prefix());
    });
}

void LessonsPage::resizeEvent(QResizeEvent* /*event*/)
{
    scaleFonts();
}

void LessonsPage::scaleFonts()
{
    const auto text = slide::fontFor(size());
    const double em = slide::em(text);
    for (auto* child : std::initializer_list<QWidget*>{m_headline, m_caption, m_controls, m_view})
        slide::setFontRecursively(child, text);
    slide::setFontRecursively(m_path, slide::scaled(text, 0.85));
    slide::setFontRecursively(m_grid, slide::scaled(text, 0.95));
    m_headline->setFixedHeight(qRound(2.2 * em));
    m_caption->setFixedHeight(qRound(3.7 * em));
}

void LessonsPage::showEvent(QShowEvent* /*event*/)
{
    if (m_state == PageState::NeverShown)
        choose(lessons::defaultPath().first());
    refreshActions();
    setFocus();
}

void LessonsPage::hideEvent(QHideEvent* /*event*/)
{
    // Qt 6.8 also sends this to a page that has never been shown.
    if (m_state == PageState::NeverShown)
        return;
    m_replayStart = ReplayStart::AtStart;
    m_replay->pause();
}

void LessonsPage::keyPressEvent(QKeyEvent* event)
{
    // These are not shortcuts, since a button or the grid needs them while it has the focus.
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
    m_sequence = sequenceThrough(lesson);
    m_isFromGrid = false;
    open({lesson});
    setFocus();
}

void LessonsPage::open(lessons::LessonRequest request, ReplayStart start)
{
    // Every name comes from the catalogue or the grid.
    m_lesson = *lessons::lessonNamed(request.lesson);
    m_variant = *m_lesson.variantNamed(request.variant);
    m_request = std::move(request);
    m_replayStart = start;
    m_state = PageState::Running;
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

void LessonsPage::receive(const Result<lessons::Recording>& outcome)
{
    if (!outcome) {
        m_state = PageState::Failed;
        Remedy remedy{tr("Try again"), [this] { open(m_request); }};
        // A run's error is in English, as it may be stored.
        const auto program = Sandbox::findProgram();
        const bool lacksServer = !program && m_disposableServer.isEmpty();
        if (lacksServer && m_session.canAllowChanges() && !m_session.isSandbox())
            remedy = {tr("Use the server in view…"), [this] { askIfDisposable(m_session, this); }};
        m_view->showNotice("error", tr("The lesson could not run"),
                           (lacksServer ? program.error() : outcome.error()).message, remedy);
        refresh();
        return;
    }

    m_state = PageState::Replaying;
    m_view->showReplay();
    m_replay->load(*outcome);
    if (m_replayStart == ReplayStart::Playing)
        m_replay->play();
    else if (m_replayStart == ReplayStart::AtEnd)
        m_replay->jumpToEnd();
    if (!nextRequest())
        m_grid->prepare();
}

void LessonsPage::closeLesson()
{
    m_state = PageState::Closed;
    m_lessonRunCache->close();
    m_view->showNotice("check", tr("The lesson is closed"), tr("Its keys are removed."),
                       {tr("Run it again"), [this] { open(m_request); }});
    m_replay->load(std::nullopt);
}

void LessonsPage::followDisposableServer()
{
    const auto server = m_session.disposableServer();
    const auto before = std::exchange(m_disposableServer, server ? server->label() : QString());
    if (m_disposableServer == before)
        return;
    m_lessonRunCache->setServer(server);
    m_grid->setServer(server);
    const auto* run = m_lessonRunCache->openRun();
    if (m_state == PageState::Grid)
        m_grid->prepare();
    else if (m_state == PageState::Failed && server)
        open(m_request);
    else if (run != nullptr && run->server() && run->server()->label() == before)
        closeLesson();
}

void LessonsPage::openGrid()
{
    m_state = PageState::Grid;
    m_lessonRunCache->close();
    m_grid->prepare();
    m_replay->load(std::nullopt);
    m_grid->setFocus();
}

void LessonsPage::playOrPause()
{
    if (m_state == PageState::Grid) {
        m_isFromGrid = true;
        open(*m_grid->selectedRequest(), ReplayStart::Playing);
        setFocus();
    } else if (m_state == PageState::Running) {
        m_replayStart = m_replayStart == ReplayStart::Playing ? ReplayStart::AtStart : ReplayStart::Playing;
        refreshActions();
    } else if (m_state != PageState::Replaying) {
        open(m_request, ReplayStart::Playing);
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
    if (m_state == PageState::Running) {
        m_replayStart = ReplayStart::Playing;
        refreshActions();
    } else if (m_state == PageState::Replaying && !m_replay->isAtEnd()) {
        m_replay->stepForward();
    } else if (const auto next = nextRequest()) {
        open(*next);
    } else {
        openGrid();
    }
}

void LessonsPage::goBack()
{
    if (m_state == PageState::Grid) {
        m_isFromGrid = false;
        open({m_sequence.last()}, ReplayStart::AtEnd);
        setFocus();
    } else if (!m_replay->isAtStart()) {
        m_replay->stepBack();
    } else if (m_isFromGrid) {
        openGrid();
    } else if (const auto previous = neighbour(-1)) {
        open({*previous}, ReplayStart::AtEnd);
    }
}

void LessonsPage::refresh()
{
    const bool isGrid = m_state == PageState::Grid;
    m_path->setCurrent(isGrid || m_isFromGrid ? nullptr : &m_lesson);
    if (isGrid)
        m_headline->setText(tr("Which recipe survives which fault?"));
    else
        m_headline->setText(m_isFromGrid ? m_grid->selectedTitle() : m_lesson.question);
    m_middle->setCurrentIndex(isGrid ? 1 : 0);
    m_caption->setCaption(isGrid ? m_grid->caption() : caption());
    m_controls->setForLesson(!isGrid);
    refreshActions();
}

void LessonsPage::refreshActions()
{
    // The other pages need these keys for themselves.
    const auto offer = [this](QAction* action, bool isPossible) { action->setEnabled(isPossible && isVisible()); };
    const bool isGrid = m_state == PageState::Grid;
    const bool isReplaying = m_state == PageState::Replaying;
    const auto fix = isGrid ? std::nullopt : fixRequest();

    offer(m_actions.play, !isGrid || m_grid->selectedRequest().has_value());
    offer(m_actions.next, !isGrid);
    offer(m_actions.back, isGrid || m_isFromGrid || !m_replay->isAtStart() || neighbour(-1).has_value());
    offer(m_actions.toStart, isReplaying);
    offer(m_actions.toEnd, isReplaying);
    offer(m_actions.fault, !isGrid);
    offer(m_actions.fix, fix.has_value());
    offer(m_actions.variants, !isGrid && !m_isFromGrid && m_lesson.variants.size() > 1);
    offer(m_actions.pick, true);
    offer(m_actions.grid, true);
    offer(m_actions.rerun, isGrid ? !m_grid->isFilling() : m_state != PageState::Running);
    offer(m_actions.keys, isReplaying && !m_replay->recording()->keys.isEmpty());
    offer(m_actions.close, isReplaying || m_state == PageState::Running);

    if (m_replay->isPlaying() || (m_state == PageState::Running && m_replayStart == ReplayStart::Playing))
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
    if (m_state == PageState::NeverShown || m_isFromGrid)
        return std::nullopt;
    const auto fix = m_lesson.fixAfter(m_request.variant);
    return fix ? std::optional(lessons::LessonRequest{m_request.lesson, fix->name}) : std::nullopt;
}

std::optional<lessons::LessonRequest> LessonsPage::nextRequest() const
{
    const auto next = m_isFromGrid ? std::nullopt : neighbour(1);
    return next ? std::optional(lessons::LessonRequest{*next}) : std::nullopt;
}

std::optional<QString> LessonsPage::neighbour(int offset) const
{
    const auto index = m_sequence.indexOf(m_request.lesson) + offset;
    return index >= 0 && index < m_sequence.size() ? std::optional(m_sequence[index]) : std::nullopt;
}

} // namespace lockscope::ui

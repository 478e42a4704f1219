#pragma once

#include "ui/lessons/LessonControls.h"
#include "ui/lessons/LessonRunCache.h"
#include "ui/lessons/Slide.h"

class QStackedWidget;

namespace lockscope::ui {

class FaultGridView;
class LessonView;
class LessonServerSwitch;
class Replay;

/// Runs a lesson and replays it for an audience. Next and Back alone lead through a whole talk. Nothing runs until the
/// page is first shown, and its keys work only while it is.
class LessonsPage : public QWidget {
    Q_OBJECT

public:
    explicit LessonsPage(Session& session);

    void fillMenu(QMenu* menu) const;

Q_SIGNALS:
    /// The session is on the server of the lesson, whose keys start with `prefix`.
    void locksRequested(const QByteArray& prefix);
    /// The keys that were last requested are about to be removed.
    void locksRemoved();

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    enum class PageState { NeverShown, Running, Failed, Replaying, Closed, Grid };
    /// What the replay does once its run has ended.
    enum class ReplayStart { AtStart, Playing, AtEnd };

    void layOut();
    void connectChildren();
    void connectActions();
    void scaleFonts();

    void choose(const QString& lesson);
    void open(lessons::LessonRequest request, ReplayStart start = ReplayStart::AtStart);
    void receive(const Result<lessons::Recording>& outcome);
    void closeLesson();
    void followDisposableServer();
    void openGrid();
    void playOrPause();
    void goForward();
    void goBack();

    void refresh();
    void refreshActions();
    [[nodiscard]] CaptionView::Caption caption() const;
    [[nodiscard]] QString introduction() const;
    [[nodiscard]] std::optional<lessons::LessonRequest> fixRequest() const;
    /// Nothing if the grid comes next.
    [[nodiscard]] std::optional<lessons::LessonRequest> nextRequest() const;
    /// The lesson this many places after the open one in the sequence.
    [[nodiscard]] std::optional<QString> neighbour(int offset) const;

    PageState m_state = PageState::NeverShown;
    ReplayStart m_replayStart = ReplayStart::AtStart;
    lessons::LessonRequest m_request;
    lessons::Lesson m_lesson;
    lessons::Variant m_variant;
    /// The lessons that Next and Back lead through. The grid follows the last.
    QStringList m_sequence;
    /// It replays a cell of the grid, so Next at its end and Back at its start return to the grid.
    bool m_isFromGrid = false;

    Session& m_session;
    /// The label of the disposable server that lessons run on, if there is one.
    QString m_disposableServer;

    LessonActions m_actions;
    Replay* m_replay;
    LessonRunCache* m_lessonRunCache;
    LessonServerSwitch* m_serverSwitch;
    PathBar* m_path;
    Headline* m_headline;
    QStackedWidget* m_middle;
    LessonView* m_view;
    FaultGridView* m_grid;
    CaptionView* m_caption;
    ControlBar* m_controls;
};

} // namespace lockscope::ui

#pragma once

#include "ui/lessons/LessonActions.h"
#include "ui/lessons/LessonRunCache.h"
#include "ui/lessons/Route.h"
#include "ui/lessons/views/SlideText.h"

class QMenu;
class QStackedWidget;

namespace lockscope::ui {

class ControlBar;
class GridView;
class LessonView;
class LocksVisit;
class PathBar;
class Replay;

/// Runs a lesson and replays it for a room. Next and Back alone lead through a whole talk. Nothing runs until the page
/// is first shown, and its keys work only while it is.
class LessonsPage : public QWidget {
    Q_OBJECT

public:
    explicit LessonsPage(Session& session);
    /// Waits for the clean-up of its runs.
    ~LessonsPage() override;

    void fillMenu(QMenu* menu) const;

Q_SIGNALS:
    /// The session is on the server of the lesson, whose keys start with `prefix`.
    void locksRequested(const QByteArray& prefix);
    /// The keys that were last requested are going.
    void locksRemoved();

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    enum class Phase { Unused, Running, Failed, Replaying, Closed, Grid };
    /// What the replay does once its run has ended.
    enum class Entry { AtStart, Playing, AtEnd };

    void layOut();
    void connectParts();
    void connectActions();
    void fitType();

    void choose(const QString& lesson);
    void open(lessons::LessonRequest request, Entry entry = Entry::AtStart);
    void receive(const LessonRunCache::Outcome& outcome);
    void closeLesson();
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

    Phase m_phase = Phase::Unused;
    Entry m_entry = Entry::AtStart;
    lessons::LessonRequest m_request;
    lessons::Lesson m_lesson;
    lessons::Variant m_variant;
    Route m_route;
    /// It plays a cell of the grid, to which both of its ends lead back.
    bool m_isFromGrid = false;

    LessonActions m_actions;
    Replay* m_replay;
    LessonRunCache* m_lessonRunCache;
    LocksVisit* m_visit;
    PathBar* m_path;
    Headline* m_headline;
    QStackedWidget* m_middle;
    LessonView* m_view;
    GridView* m_grid;
    CaptionView* m_caption;
    ControlBar* m_controls;
};

} // namespace lockscope::ui

#pragma once

#include <QObject>
#include <QVariantMap>

class QAction;
class QMainWindow;

namespace lockscope::ui {

/// Presentation mode, which fills the screen with type that a room can read and no bars, and plain full screen.
class Presentation : public QObject {
    Q_OBJECT

public:
    explicit Presentation(QMainWindow& window);
    ~Presentation() override;

    [[nodiscard]] QList<QAction*> actions() const { return {m_present, m_fullScreen}; }
    /// The window's, or during a presentation the one that it will go back to.
    [[nodiscard]] QVariantMap usualLayout() const;

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void setPresenting(bool isPresenting);
    void scaleToScreen();

    QMainWindow& m_window;
    QAction* m_present;
    QAction* m_fullScreen;
    QVariantMap m_layoutBefore;
    Qt::WindowStates m_stateBefore;
};

} // namespace lockscope::ui

#pragma once

#include <QTimer>

namespace lockscope::ui {

class Session;

/// Lets the window rest while nobody uses it: the session reads less often, and the text cursor stops blinking.
class IdleDetector : public QObject {
    Q_OBJECT

public:
    explicit IdleDetector(Session& session);
    ~IdleDetector() override;

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void setIdle(bool isIdle);

    Session& m_session;
    int m_cursorFlashTime;
    QTimer m_idleTimer;
};

} // namespace lockscope::ui

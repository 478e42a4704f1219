#pragma once

#include <QTimer>

namespace lockscope::ui {

class Session;

/// Lets the window rest while nobody uses it: the session reads less often, and the text cursor stops blinking.
class Attention : public QObject {
    Q_OBJECT

public:
    explicit Attention(Session& session);
    ~Attention() override;

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void setIdle(bool isIdle);

    Session& m_session;
    int m_cursorFlashTime;
    QTimer m_patience;
};

} // namespace lockscope::ui

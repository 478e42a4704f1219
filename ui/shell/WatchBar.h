#pragma once

#include "lockscope/connections/Connection.h"

#include <QTimer>
#include <QWidget>

class QMenu;
class QToolButton;

namespace lockscope::ui {

class Session;
class WindowSettings;

/// A chip for each saved connection that is watched, with its count of stuck locks. They are watched again at the next
/// start. It is hidden while there are none.
class WatchBar : public QWidget {
    Q_OBJECT

public:
    WatchBar(Session& session, WindowSettings& settings);

    /// The saved connections, with the watched ones checked.
    [[nodiscard]] QMenu* menu() const { return m_menu; }
    void setWanted(bool isWanted);

Q_SIGNALS:
    void chosen(const lockscope::connections::Connection& connection);
    /// Every second while any is watched.
    void refreshed();

private:
    void restore();
    void fillMenu();
    void setWatched(const connections::Connection& saved, bool isWatched);
    void makeChips();
    void refresh();

    Session& m_session;
    WindowSettings& m_settings;
    QMenu* m_menu;
    QList<QToolButton*> m_chips;
    QTimer m_timer;
    bool m_isWanted = true;
};

} // namespace lockscope::ui

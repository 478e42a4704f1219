#pragma once

#include "support/TestServer.h"
#include "ui/locks/list/LockModel.h"
#include "ui/session/Session.h"
#include "ui/shell/MainWindow.h"

#include <QAbstractButton>
#include <QAction>
#include <QLabel>

/// For what takes real time, such as a lease, on a machine that may be busy. Qt Test asks again once the
/// condition has held, and would fail for one that comes and goes.
#define EVENTUALLY(condition)                                                                                          \
    do {                                                                                                               \
        auto hasEverHeld = [&, hasHeld = false]() mutable {                                                            \
            hasHeld = hasHeld || (condition);                                                                          \
            return hasHeld;                                                                                            \
        };                                                                                                             \
        QTRY_VERIFY2_WITH_TIMEOUT(hasEverHeld(), #condition, 60'000);                                                  \
    } while (false)

namespace lockscope::testing {

inline const QByteArray someOwner = "3f6c1a52-8d04-4b7e-9a31-5c2e7d90b1f4:41";
inline const QByteArray otherOwner = "b81e47d9-20ac-4f63-8c15-e9a6034d7f28:52";

/// The real window, on show, and a user's hands. Asking for a widget that does not exist ends the test program.
class WindowDriver {
public:
    WindowDriver();
    /// Connected to this server.
    explicit WindowDriver(const TestServer& server);
    ~WindowDriver();
    Q_DISABLE_COPY_MOVE(WindowDriver)

    [[nodiscard]] ui::Session& session() { return m_session; }
    [[nodiscard]] ui::MainWindow& window() { return *m_window; }
    /// As the program does when it ends. The session goes on.
    void destroyWindow() { m_window.reset(); }

    template <typename T = QWidget>
    [[nodiscard]] T* find(const char* name) const
    {
        auto* found = m_window->findChild<T*>(name);
        if (!found)
            qFatal("The window has no %s", name);
        return found;
    }
    [[nodiscard]] bool hasDialog() const;

    void click(const char* button) const;
    void trigger(const char* action) const;
    /// Replaces the field's text.
    void type(const char* field, const QString& text) const;
    void press(const char* widget, Qt::Key key) const;
    void choose(const char* comboBox, const QString& data) const;
    /// A widget's accessible name and the text of its labels, or nothing while it is hidden.
    [[nodiscard]] QString text(const char* widget) const;

    [[nodiscard]] ui::LockModel& locks() const;
    /// Once the rows have followed what was last typed or clicked.
    [[nodiscard]] QStringList lockNames() const;
    /// -1 if the lock is not listed.
    [[nodiscard]] int rowOf(const QByteArray& lock) const { return locks().listing()->rowOf({.name = lock}); }
    /// One column of another table, as it is shown.
    [[nodiscard]] QStringList column(const char* table, int column) const;
    /// Empty if the lock is not listed.
    [[nodiscard]] QString cell(const QByteArray& lock, ui::LockColumn column) const;
    void clickLock(const QByteArray& lock) const;
    [[nodiscard]] QByteArray selectedLock() const;
    /// Goes through the release dialog for the selected lock, without waiting for the outcome.
    void release(const QString& reason) const;
    /// Opens the padlock, and starts the scenario on the server in view.
    void loadTheServer() const;

private:
    ui::Session m_session;
    std::unique_ptr<ui::MainWindow> m_window;
};

/// Where the window remembers itself.
[[nodiscard]] QString settingsPath();

/// Writes a lock as Redisson does.
void hold(TestServer& server, const QByteArray& name, std::optional<Milliseconds> ttl = 10min,
          const QByteArray& owner = someOwner);

} // namespace lockscope::testing

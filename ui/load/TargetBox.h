#pragma once

#include "lockscope/load/run/Run.h"

#include <QComboBox>

namespace lockscope::ui {

class Session;

/// Where the next run goes: to the server in view, or to a sandbox that it starts itself. It is a sandbox until the
/// user chooses otherwise.
class TargetBox : public QComboBox {
    Q_OBJECT

public:
    explicit TargetBox(const Session& session);

    /// Call it also when the session has changed. What the window's sandbox cannot run gets a sandbox of its own.
    void showFor(const load::Scenario& scenario);
    void chooseOwnSandbox();
    /// A server that is no sandbox has to be chosen again. Call showFor() next.
    void forgetServer() { m_isServerChosen = false; }

    [[nodiscard]] bool isOwnSandbox() const;
    [[nodiscard]] load::Target target() const;
    /// Why nothing can run there, or nothing.
    [[nodiscard]] QString obstacle() const;

Q_SIGNALS:
    void chosen();

private:
    const Session& m_session;
    bool m_prefersOwnSandbox = false;
    bool m_isServerChosen = false;
};

} // namespace lockscope::ui

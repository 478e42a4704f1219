#pragma once

class QWidget;

namespace lockscope::ui {

class Session;

/// Asks whether nobody depends on the server in view, and if so marks it as disposable.
void askIfDisposable(Session& session, QWidget* parent);

} // namespace lockscope::ui

#pragma once

#include "lockscope/base/async/Scope.h"
#include "ui/load/LoadTest.h"
#include "ui/widgets/ConfirmDialog.h"

namespace lockscope::ui {

class MessageBar;

/// Asks before a load test on a server that is no sandbox. It can be confirmed once the server has been asked what it
/// can spare, and not if that is too little.
class ConsentDialog : public ConfirmDialog {
    Q_OBJECT

public:
    ConsentDialog(const LoadTest& test, const QString& place, QWidget* parent);

private:
    Task<> checkHeadroom(redis::Server server, load::Needs needs);

    MessageBar* m_headroom;
    Scheduler m_scheduler;
    Scope m_scope{m_scheduler};
};

} // namespace lockscope::ui

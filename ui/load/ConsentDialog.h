#pragma once

#include "lockscope/base/Scope.h"
#include "ui/load/Launch.h"
#include "ui/widgets/ConfirmDialog.h"

namespace lockscope::ui {

class MessageBar;

/// Asks before a load test on a server that is no sandbox. It can be confirmed once the server has been asked what it
/// can spare, and not if that is too little.
class ConsentDialog : public ConfirmDialog {
    Q_OBJECT

public:
    ConsentDialog(const Launch& launch, const QString& place, QWidget* parent);

private:
    Task<> checkHeadroom(redis::Server server, load::Needs needs);

    MessageBar* m_headroom;
    Clock m_clock;
    Scope m_scope{m_clock};
};

} // namespace lockscope::ui

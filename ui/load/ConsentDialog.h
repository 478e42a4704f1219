#pragma once

#include "ui/load/LoadTest.h"
#include "ui/session/BackgroundWork.h"
#include "ui/widgets/ConfirmDialog.h"

namespace lockscope::ui {

class MessageBar;

/// Asks before a load test on a server that is no sandbox. It can be confirmed once the server has been asked what it
/// can spare, and not if that is too little.
class ConsentDialog : public ConfirmDialog {
    Q_OBJECT

public:
    ConsentDialog(const LoadTest& test, const QString& place, BackgroundWork& background, QWidget* parent);

private:
    MessageBar* m_headroom;
    AsyncCalls m_calls;
};

} // namespace lockscope::ui

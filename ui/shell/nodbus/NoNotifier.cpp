#include "ui/shell/DesktopNotifier.h"

namespace lockscope::ui {

// On Windows and macOS, the tray icon's messages are the system's notifications.
std::unique_ptr<DesktopNotifier> makeDesktopNotifier()
{
    return std::make_unique<DesktopNotifier>();
}

} // namespace lockscope::ui

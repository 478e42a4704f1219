#pragma once

#include <QTabBar>

namespace lockscope::ui {

/// Tabs that are as wide as their text, with no frame, for one of the looks of controls.qss or none.
[[nodiscard]] QTabBar* makeTabBar(const QString& name, const char* look = "");

} // namespace lockscope::ui

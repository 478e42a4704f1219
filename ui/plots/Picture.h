#pragma once

#include "lockscope/base/Result.h"

class QWidget;

namespace lockscope::ui {

/// Saves visible plots as a PNG under a caption: as they are zoomed, and at twice their size, for slides.
[[nodiscard]] Result<> savePicture(QWidget& plots, const QString& heading, const QString& caption, const QString& path);

} // namespace lockscope::ui

#pragma once

#include <QImage>

class QWidget;

namespace lockscope::ui {

/// Visible plots under a caption: as they are zoomed, and at twice their size, for slides.
[[nodiscard]] QImage pictureOf(QWidget& plots, const QString& heading, const QString& caption);

} // namespace lockscope::ui

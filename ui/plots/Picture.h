#pragma once

#include <QString>

class QWidget;

namespace lockscope::ui {

/// A PNG of visible plots under a caption: as they are zoomed, and at twice their size, for slides.
[[nodiscard]] QByteArray pictureOf(QWidget& plots, const QString& heading, const QString& caption);

} // namespace lockscope::ui

#pragma once

#include "ui/theme/Theme.h"

#include <QIcon>

namespace lockscope::ui::theme {

/// resources/icons/<name>.svg. It is tinted when drawn, so it follows the palette. `whenOn` is for a checked button.
[[nodiscard]] QIcon icon(const QString& name, Tone tone = Tone::Muted, std::optional<Tone> whenOn = {});

[[nodiscard]] QIcon applicationIcon();

} // namespace lockscope::ui::theme

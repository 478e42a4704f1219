#pragma once

#include "lockscope/connections/Connection.h"
#include "ui/theme/Theme.h"

namespace lockscope::ui {

[[nodiscard]] inline Tone toneOf(connections::Colour colour)
{
    return std::array{Tone::Accent, Tone::Good, Tone::Warning, Tone::Danger}.at(static_cast<size_t>(colour));
}

} // namespace lockscope::ui

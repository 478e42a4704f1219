#pragma once

#include "common/Syntax.h"

namespace lockscope::app {

/// Answers the scripts of packaging/completion. `words` follow the program's name, and the last is being typed.
/// The first line is `files` if file names fit there too, or else `words`. Each further line is a candidate, a tab and
/// its description. The shell picks those that match. Nothing here contacts a server.
[[nodiscard]] QString completions(const Syntax& program, QStringList words);

} // namespace lockscope::app

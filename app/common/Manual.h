#pragma once

#include "common/Syntax.h"

namespace lockscope::app {

/// The sections of a man page that list commands and options, as roff. The rest of the page is in packaging/man.
[[nodiscard]] QString manualSections(const Syntax& program);

} // namespace lockscope::app
